#include "autorig/boneless_skirt.hpp"

#include <gtest/gtest.h>

#include "autorig/puppet.hpp"
#include "autorig/survey.hpp"

namespace flounce::testing {
namespace {

/// With no pieces if there is none.
Cloth skirt_of(const Puppet& puppet) {
  rigging::Anatomy anatomy(puppet.model);
  rigging::survey({.model = std::make_shared<Model>(puppet.model)}, {}, anatomy);
  const auto skirt = rigging::find_boneless_skirt(puppet.model, anatomy);
  return skirt ? skirt->cloth : Cloth{};
}

/// Closes the hem of a tube with a fan, as a crotch does.
void close_hem(Mesh& tube) {
  constexpr Index sides = 24;
  const auto first = static_cast<Index>(tube.positions.size()) - sides;
  for (Index side = 1; side + 1 < sides; ++side) {
    tube.triangles.emplace_back(first, first + side, first + side + 1);
  }
}

TEST(BonelessSkirt, IsFoundWithItsTiersAndTrims) {
  Puppet puppet;
  puppet.skirt(0.9F, 0.6F, 0.2F);
  puppet.skirt(0.62F, 0.4F, 0.21F);
  puppet.line({"Button", "ButtonEnd"}, "Hips", {0, 0.7F, 0.21F}, {0, 0.01F, 0}, 0.005F);
  puppet.line({"Holster", "HolsterEnd"}, "Hips", {0, 0.7F, 0.4F}, {0, 0.01F, 0}, 0.005F);
  const Cloth cloth = skirt_of(puppet);
  std::vector<float> hems;
  hems.reserve(cloth.pieces.size());
  for (const glm::vec3& point : cloth.pieces) {
    hems.push_back(point.y);
  }
  EXPECT_EQ(hems, (std::vector{0.6F, 0.4F, 0.7F}));
  EXPECT_NEAR(cloth.pins.at(0).above.value_or(0.0F), 0.895, 0.005) << "just under its top";
}

TEST(BonelessSkirt, LegsAndShortsAreNone) {
  Puppet puppet;
  EXPECT_TRUE(skirt_of(puppet).pieces.empty());
  close_hem(puppet.skirt(0.9F, 0.7F, 0.2F));
  EXPECT_TRUE(skirt_of(puppet).pieces.empty());
}

TEST(BonelessSkirt, OneThatHasBonesIsLeftToThem) {
  Puppet puppet;
  puppet.line({"Skirt", "Skirt.1"}, "Hips", {0, 0.9F, 0}, {0, -0.3F, 0}, 0.2F);
  EXPECT_TRUE(skirt_of(puppet).pieces.empty());
}

TEST(BonelessSkirt, OneThatIsWeldedToTheBodyIsChosenByMaterial) {
  Puppet puppet;
  puppet.model.materials = {{.name = "Tartan"}};
  Mesh& shorts = puppet.skirt(0.9F, 0.7F, 0.2F);
  close_hem(shorts);
  for (glm::vec3& position : shorts.positions) {  // They narrow from the skirt's top ring.
    position *= glm::vec3(1.0F + position.y, 1.0F, 1.0F + position.y);
  }
  puppet.skirt(0.9F, 0.6F, 0.2F).material = 0;
  EXPECT_EQ(skirt_of(puppet).material, "Tartan");
}

}  // namespace
}  // namespace flounce::testing
