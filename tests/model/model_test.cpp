#include <gmock/gmock.h>

#include "flounce/skinning.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

TEST(BoneNames, RepeatsAreToldApartByPathOrNumber) {
  Model model;
  const Index left = add_bone(model, "Left", no_index, {});
  const Index right = add_bone(model, "Right", no_index, {});
  add_bone(model, "Tip", add_bone(model, "Ear", left, {}), {});
  add_bone(model, "Tip", add_bone(model, "Ear", right, {}), {});
  add_bone(model, "Twin", left, {});
  add_bone(model, "Twin", left, {});
  add_bone(model, "a/b", right, {});
  const std::vector<std::string> names = unique_bone_names(model);
  EXPECT_THAT(names,
              ::testing::ElementsAre("Left", "Right", "Left/Ear", "Left/Ear/Tip", "Right/Ear",
                                     "Right/Ear/Tip", "Twin#1", "Twin#2", "a/b"));
  for (Index bone = 0; bone < names.size(); ++bone) {
    EXPECT_EQ(*find_bone(model, names[bone]), bone);
  }
  EXPECT_EQ(*find_bone(model, "Right/a/b"), 8U);
  EXPECT_FALSE(find_bone(model, "Ear/Tip"));
  EXPECT_FALSE(find_bone(model, "Left/Tip"));
}

TEST(Rotations, EulerAnglesTurnAboutFixedXThenYThenZ) {
  const glm::vec3 turned = from_euler_degrees({90.0F, 90.0F, 0.0F}) * glm::vec3(0.0F, 1.0F, 0.0F);
  EXPECT_LT(glm::distance(turned, {1.0F, 0.0F, 0.0F}), 1e-6F);
}

Model one_vertex_model() {
  Model model = arm_model({1.0F, 0.0F, 0.0F});
  model.morphs = {{"bulge"}};
  model.meshes = {{.name = "dot",
                   .positions = {{1.0F, 0.0F, 0.0F}},
                   .normals = {glm::normalize(glm::vec3(1.0F, 1.0F, 0.0F))},
                   .skin = {{0}, {1, to_matrix({{-1.0F, 0.0F, 0.0F}})}},
                   .influences_per_vertex = 2,
                   .influences = {{0, 0.5F}, {1, 0.5F}},
                   .morph_targets = {{0, {{0.0F, 2.0F, 0.0F}}}}}};
  return model;
}

TEST(Skinning, MorphsThenOffsetsThenBones) {
  const Model model = one_vertex_model();
  std::vector<Transform> pose = rest_pose(model);
  pose[1].scale.y = 3.0F;
  std::vector<glm::mat4> matrices(2);
  model_matrices(model, pose, matrices);
  const std::vector<glm::vec3> offsets{{0.0F, 0.25F, 0.5F}};
  std::vector<glm::vec3> positions(1);
  std::vector<glm::vec3> normals(1);
  skin_mesh(model.meshes[0], {matrices, std::vector{0.5F}, {offsets}}, positions, normals);
  EXPECT_LT(glm::distance(positions[0], {1.0F, 2.5F, 0.5F}), 1e-6F);
  EXPECT_LT(glm::distance(normals[0], glm::normalize(glm::vec3(2.0F, 1.0F, 0.0F))), 1e-6F);
}

TEST(Models, AreCheckedBeforeUse) {
  EXPECT_TRUE(validate(one_vertex_model()).empty());
  const std::vector<std::function<void(Mesh&)>> faults{
      [](Mesh& mesh) { mesh.normals.clear(); },
      [](Mesh& mesh) { mesh.triangles = {{0, 0, 1}}; },
      [](Mesh& mesh) { mesh.skin[1].bone = 2; },
      [](Mesh& mesh) { mesh.influences[0].skin_bone = 2; },
      [](Mesh& mesh) { mesh.positions[0].x = std::nanf(""); },
      [](Mesh& mesh) { mesh.morph_targets[0].morph = 1; }};
  for (const auto& spoil : faults) {
    Model model = one_vertex_model();
    spoil(model.meshes[0]);
    EXPECT_THAT(to_string(validate(model)), ::testing::StartsWith("mesh \"dot\": "));
  }
}

TEST(Diagnostics, PrintAsOneSafeLine) {
  EXPECT_EQ(to_string({Severity::warning, "hat.rig.json", 7, "bodies[1]", "a\nb\x1b"}),
            "hat.rig.json:7: bodies[1]: warning: a\\x0ab\\x1b");
}

}  // namespace
}  // namespace flounce::testing
