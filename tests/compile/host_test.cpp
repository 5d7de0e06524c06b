#include "flounce/host.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::shared_ptr<const Model> arm() { return *make_model(arm_model({0.0F, -0.5F, 0.0F})); }

/// The arm, with a triangle in the XY plane that faces +Z and has nothing but its corners.
Model arm_with_triangle() {
  Model model = *arm();
  model.meshes.push_back({.name = "sail",
                          .node = 1,
                          .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                          .triangles = {{0, 1, 2}}});
  return model;
}

std::string fault_of(Model model) {
  const auto made = make_model(std::move(model));
  EXPECT_FALSE(made.value);
  return to_string(made.diagnostics);
}

TEST(MakeModel, GivesABareMeshNormalsAndHangsItFromItsNode) {
  const auto model = *make_model(arm_with_triangle());
  const Character character(*compile_rig_text(R"({"version": 1})", model));
  std::vector<glm::mat4> bones(2);
  model_matrices(*model, character.pose(), bones);
  std::vector<glm::vec3> positions(3);
  std::vector<glm::vec3> normals(3);
  skin_mesh(model->meshes[0], {bones}, positions, normals);
  EXPECT_EQ(positions[1], glm::vec3(1.0F, -0.5F, 0.0F));
  EXPECT_THAT(normals, ::testing::Each(glm::vec3(0.0F, 0.0F, 1.0F)));
}

TEST(MakeModel, MakesWeightsAddUpToOne) {
  Model model = arm_with_triangle();
  model.meshes[0].skin = {{.bone = 0}, {.bone = 1}};
  model.meshes[0].influences_per_vertex = 2;
  model.meshes[0].influences = {{0, 192}, {1, 64}, {0, 1}, {1, 0}, {0, 0}, {1, 0}};
  const Mesh mesh = (*make_model(model))->meshes[0];
  EXPECT_EQ(mesh.influences_of(0)[0].weight, 0.75F);
  EXPECT_EQ(mesh.influences_of(0)[1].weight, 0.25F);
  ASSERT_EQ(mesh.skin.size(), 3U);
  EXPECT_EQ(mesh.skin[mesh.influences_of(2)[0].skin_bone].bone, mesh.node);

  model.meshes[0].node = no_index;
  EXPECT_THAT(fault_of(model), HasSubstr(R"(mesh "sail": a vertex has no weight)"));
}

TEST(MakeModel, NamesWhatIsWrong) {
  Model model = arm_with_triangle();
  model.meshes[0].triangles[0].z = 3;
  model.bones[0].parent = 1;
  EXPECT_THAT(fault_of(model), AllOf(HasSubstr(R"(bone "Base" must come after its parent)"),
                                     HasSubstr(R"(mesh "sail": a triangle names a vertex)")));
  model = arm_with_triangle();
  model.meshes[0].node = no_index;
  EXPECT_THAT(fault_of(model), HasSubstr("has no node"));
}

TEST(CompileRig, ReportsMistakesOfReadingAndOfCompilingTogetherByLine) {
  const Result<Blueprint> result = compile_rig_text(R"({"version": 1, "bodies": [
    {"name": "a", "bone": "Base", "mass": -1},
    {"name": "b", "bone": "Tpi"},
    {"name": "c", "mass": 0, "shape": {"type": "mesh", "file": "absent.obj"}}]})",
                                                    arm(), "arm.rig.json");
  EXPECT_FALSE(result.value);
  EXPECT_THAT(to_string(result.diagnostics),
              AllOf(HasSubstr("arm.rig.json:2: bodies[0].mass: "),
                    HasSubstr(R"(arm.rig.json:3: bodies[1].bone: no bone "Tpi")"),
                    HasSubstr(R"(arm.rig.json:4: bodies[2].shape.file: no file "absent.obj")")));
}

TEST(CompileRig, GivesNoBlueprintWhenOnlyReadingFails) {
  EXPECT_FALSE(compile_rig_text(R"({"version": 1, "bodys": []})", arm()).value);
  EXPECT_THAT(to_string(compile_rig_text("{\n[", arm()).diagnostics), HasSubstr("rig:2: "));
  EXPECT_THAT(to_string(compile_rig_file("absent.rig.json", arm()).diagnostics),
              HasSubstr("absent.rig.json: cannot be read"));
}

TEST(CompileRig, DoesNotWarnOfWhatFollowsFromAMassThatItCannotRead) {
  const auto found = [](const std::string& mass) {
    return compile_rig_text(R"({"version": 1, "constraints": [{"a": "z", "b": "tip"}], "bodies": [
        {"name": "tip", "bone": "Tip"}, {"name": "z", "bone": "Base", "mass": )" +
                                mass + "}]}",
                            arm())
        .diagnostics;
  };
  EXPECT_THAT(to_string(found("1")), HasSubstr("will fall away"));
  const Diagnostics unread = found(R"("0")");
  ASSERT_EQ(unread.size(), 1U) << to_string(unread);
  EXPECT_EQ(unread[0].path, "bodies[1].mass");
}

TEST(CompileRig, RefusesAMeshShapeWithNeitherFileNorPoints) {
  const Result<Blueprint> result = compile_rig_text(
      R"({"version": 1, "bodies": [{"name": "a", "shape": {"type": "mesh"}}]})", arm());
  EXPECT_FALSE(result);
  EXPECT_THAT(to_string(result.diagnostics),
              HasSubstr(R"(bodies[0].shape.file: a mesh shape needs a "file" or "points")"));
}

TEST(CompileRig, ReadsAHullBesideTheRig) {
  ScratchFolder folder;
  folder.write("gem.obj", "v 0 0 0\nv 0.25 0 0\nv 0 0.25 0\nv 0 0 0.25\n");
  const auto file = folder.write("arm.rig.json", R"({"version": 1, "bodies": [
    {"name": "gem", "bone": "Base", "mass": 0, "shape": {"type": "mesh", "file": "gem.obj"}}]})");
  const Result<Blueprint> result = compile_rig_file(file, arm());
  ASSERT_TRUE(result) << to_string(result.diagnostics);
  EXPECT_THAT(result->bodies()[0].shape.points, ::testing::Contains(glm::vec3(0.25F, 0.0F, 0.0F)));

  folder.write("gem.obj", "v 0 0 0\nv 1 x 0\n");
  EXPECT_THAT(to_string(compile_rig_file(file, arm()).diagnostics), HasSubstr("gem.obj:2: "));
}

}  // namespace
}  // namespace flounce::testing
