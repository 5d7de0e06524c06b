#include <gmock/gmock.h>

#include "autorig/puppet.hpp"
#include "flounce/clipping.hpp"
#include "flounce/garments.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;

ModelFile file_of(const Puppet& puppet) { return {.model = std::make_shared<Model>(puppet.model)}; }

Index last_mesh(const Puppet& puppet) { return static_cast<Index>(puppet.model.meshes.size() - 1); }

TEST(GarmentFinder, ASkirtTakesAllItsChainsFromTheirStrandsAndLeavesOthers) {
  Puppet puppet;
  puppet.chain("Tail", "Hips", {0, 0.9F, -0.3F});
  puppet.ring("Skirt", {1, 2, 7, 8});
  puppet.web("Skirt1", "Skirt2");
  puppet.web("Skirt7", "Skirt8");
  const Rig rig{.strands = {{.name = "front", .roots = {"Skirt1", "Skirt2"}, .links = Links::open},
                            {.name = "back", .roots = {"Skirt7", "Skirt8", "Tail"}}}};
  GarmentFinder finder(file_of(puppet), rig);
  const FoundGarment* skirt = finder.find({last_mesh(puppet), 4});
  ASSERT_NE(skirt, nullptr);
  EXPECT_THAT(skirt->cloth.bones, ElementsAre("Skirt1", "Skirt2", "Skirt7", "Skirt8"));
  const Rig made = finder.make_cloth(*skirt).rig;
  ASSERT_EQ(made.strands.size(), 1U);
  EXPECT_THAT(made.strands[0].roots, ElementsAre("Tail"));
  EXPECT_FALSE(made.bodies.empty());
  EXPECT_FALSE(must_compile(made, puppet.model).cloth_mesh(0).pinned.empty());
  EXPECT_EQ(GarmentFinder(file_of(puppet), made).find({last_mesh(puppet), 4}), nullptr);
}

TEST(GarmentFinder, ASkirtWithNoBonesComesWithItsTiers) {
  Puppet puppet;
  const std::size_t count = puppet.skirt(0.9F, 0.6F, 0.2F).triangles.size();
  puppet.skirt(0.62F, 0.4F, 0.21F);
  GarmentFinder finder(file_of(puppet), {});
  const FoundGarment* skirt = finder.find({last_mesh(puppet), 0});
  ASSERT_NE(skirt, nullptr);
  EXPECT_EQ(skirt->triangles.size(), 2 * count);
  for (const Body& body : finder.make_cloth(*skirt).rig.bodies) {
    EXPECT_LT(body.shape.radius, 0.15F) << body.name << " holds the body, and not the skirt";
  }
}

TEST(GarmentFinder, ACapeWithNoBonesComesWithItsLiningAndHangsByItsTop) {
  Puppet puppet;
  const Index spine = *find_bone(puppet.model, "Spine");
  Mesh cape;
  for (const float z : {-0.2F, -0.195F, -0.3F}) {  // The last is too far off for a lining.
    add_panel(puppet.model, cape, {-0.2F, 1.4F, z}, {0.4F, 0, 0}, {0, -0.6F, 0}, 8, spine);
  }
  puppet.model.meshes.push_back(cape);
  GarmentFinder finder(file_of(puppet), {});
  const FoundGarment* found = finder.find({last_mesh(puppet), 0});
  ASSERT_NE(found, nullptr);
  EXPECT_EQ(found->triangles.size(), 2U * 8 * 8 * 2);
  EXPECT_EQ(must_compile(finder.make_cloth(*found).rig, puppet.model).cloth_mesh(0).pinned.size(),
            2U * 9);
}

// The peer is the artist's own cape, which rides the chest.
TEST(GarmentFinder, ARealCapeClipsFarLessAsCloth) {
  const std::filesystem::path path = test_data("models/gltf/KayKit_Rogue_Hooded.glb");
  FLOUNCE_SKIP_WITHOUT(path);
  const ModelFile file = *load_model(path);
  const Model& model = *file.model;
  const auto mesh = std::ranges::find(model.meshes, *find_bone(model, "Rogue_Cape"), &Mesh::node);
  GarmentFinder finder(file, {});
  const FoundGarment* cape = finder.find({static_cast<Index>(mesh - model.meshes.begin()), 0});
  ASSERT_NE(cape, nullptr);
  EXPECT_EQ(cape->cloth.subdivide, 2);
  const Blueprint cloth = must_compile(finder.make_cloth(*cape).rig, model);
  const Clips clips = trial_clips(file, {});
  const auto clipping_of = [&](const Blueprint& rig) {
    return measure_clipping(rig, clips, {.reference = cloth})->all.whole.clipping;
  };
  EXPECT_LT(clipping_of(cloth), clipping_of(must_compile({}, model)) / 5.0);
}

TEST(GarmentFinder, HeadsAndLimbsAreNoGarments) {
  const Puppet puppet;
  GarmentFinder finder(file_of(puppet), {});
  for (Index mesh = 2; mesh <= last_mesh(puppet); ++mesh) {
    EXPECT_EQ(finder.find({mesh, 0}), nullptr) << mesh;
  }
}

}  // namespace
}  // namespace flounce::testing
