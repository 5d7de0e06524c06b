#include "assets/puppet.hpp"
#include "assets/skeletons.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;

constexpr float sleeve = 0.05F;  // Its radius; m.

/// With a barrel that hangs 0.4 m from a bone, and a sleeve on the left forearm.
Model stout_figure(const std::string& bone, float radius) {
  std::vector<BoneSketch> bones = plain_figure();
  bones.push_back({"Skirt", "Hips", {0, 0.99, 0}});
  bones.push_back({"Hair", "Head", {0, 1.05, 0}});
  Model model = skeleton_of(bones);
  add_tube(model, or_fail(find_bone(model, bone)), {0, -0.4F, 0}, radius);
  add_tube(model, or_fail(find_bone(model, "LeftForeArm")), {0.45F, 0, 0}, sleeve);
  return model;
}

/// The left arm comes straight down from the T-pose in a second.
Clip lowering(const Model& model) {
  const Puppet actor{.turns = {{"leftUpperArm", about({0, 0, 1}, -90)}}};
  return or_fail(load_clips(ScratchFolder().write("lower.bvh", actor.bvh()), model)).at(0);
}

TEST(ArmSpacing, ASleeveComesToRestOnWideHipsOrASkirt) {
  for (const std::string bone : {"Hips", "Skirt"}) {
    constexpr float radius = 0.3F;
    const Model model = stout_figure(bone, radius);
    const Clip clip = lowering(model);
    const Posed posed(model, clip, 1.0);
    // The arm is the tangent from the shoulder to the barrel's rim, a sleeve's radius off it.
    const vec3 rim = posed.position(bone) + vec3(radius, 0, 0);
    const vec3 along = direction(posed, "LeftArm", "LeftHand");
    EXPECT_NEAR(glm::cross(rim - posed.position("LeftArm"), along).z, sleeve, 0.015F) << bone;
    EXPECT_THAT(direction(posed, "LeftForeArm", "LeftHand"), is_near(along, 1e-3F));
    EXPECT_THAT(direction(posed, "RightArm", "RightHand"), is_near(vec3(-1, 0, 0), 1e-4F));
  }
}

TEST(ArmSpacing, AnArmThatIsClearOrMeetsOnlyHairKeepsItsAngles) {
  for (const auto& [bone, radius] : {std::pair("Hips", 0.14F), std::pair("Hair", 0.3F)}) {
    const Model model = stout_figure(bone, radius);
    EXPECT_THAT(direction(Posed(model, lowering(model), 1.0), "LeftArm", "LeftHand"),
                is_near(vec3(0, -1, 0), 1e-4F))
        << bone;
  }
}

}  // namespace
}  // namespace flounce::testing
