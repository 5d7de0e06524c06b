#include "flounce/bake.hpp"

#include <algorithm>

#include "bake/closed_clip.hpp"
#include "flounce/export.hpp"
#include "flounce/files.hpp"
#include "stage/swing_folder.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

class Baking : public ::testing::Test {
 protected:
  LoadedScene swing(const std::string& character, const std::string& more = R"("duration": 1)") {
    return *load_input(folder.scene(character, more));
  }

  /// Bakes, and loads the file.
  ModelFile baked(LoadedScene scene, const BakeOptions& options = {}) {
    Result<Bake> job = Bake::prepare(std::move(scene), options);
    Result<BakedFile> file = job->run();
    said = to_string(job.diagnostics) + to_string(file.diagnostics);
    return *load_model(folder.write("baked.glb", file->glb));
  }

  SwingFolder folder;
  std::string said;
};

std::vector<Transform> pose_at(const Model& model, const Clip& clip, double time) {
  std::vector<Transform> pose = rest_pose(model);
  sample_clip(clip, time, pose);
  return pose;
}

TEST_F(Baking, AppendsTheLiveRunAfterTheOwnClips) {
  const LoadedScene scene = swing(R"("clip": "rise")");
  const ModelFile file = baked(scene);
  EXPECT_EQ(said, "");
  ASSERT_EQ(file.clips.size(), 2U);
  EXPECT_EQ(file.clips[1].name, "rise_baked");
  EXPECT_EQ(file.clips[1].duration, 1.0);
  ASSERT_EQ(file.model->bones.size(), 3U) << "a root that stays put adds no node";
  Stage live(scene);
  play_to(live, 20);
  const Transform arm = pose_at(*file.model, file.clips[1], live.time())[1];
  EXPECT_GT(std::abs(arm.rotation.z), 0.1F);
  EXPECT_NEAR(arm.rotation.z, live.characters()[0].pose()[1].rotation.z, 1e-6F);
}

TEST_F(Baking, WithNoMotionAndNoTimeThereIsStillAClip) {
  const ModelFile file = baked(swing(R"("weight": 0)"), {.duration = 0.0});
  EXPECT_EQ(file.clips.back().name, "baked");
  EXPECT_EQ(pose_at(*file.model, file.clips.back(), 0.0), rest_pose(*file.model));
}

TEST_F(Baking, ProgressRisesTo1AndEveryFrameIsShown) {
  Result<Bake> job = Bake::prepare(*load_input(source_file("samples/drape/drape.scene.json")),
                                   {.fps = 30, .duration = 1.0});
  std::vector<double> shares;
  std::uint64_t frames = 0;
  EXPECT_TRUE(job->run({.progress = [&](double share) { return shares.emplace_back(share) >= 0.0; },
                        .frame = [&] { return job->stage().frame() == frames++; }}));
  EXPECT_EQ(frames, 31U);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1.0);
  EXPECT_THAT(to_string(job->run().diagnostics), HasSubstr("runs once"));
}

TEST_F(Baking, CancellingGivesNoFileAndNoError) {
  Result<Bake> job = Bake::prepare(swing(R"("clip": "rise")"), {});
  const Result<BakedFile> file = job->run({.progress = [](double share) { return share < 0.25; }});
  EXPECT_FALSE(file.value);
  EXPECT_TRUE(file.diagnostics.empty());
  EXPECT_LT(job->stage().time(), 0.5);
}

TEST_F(Baking, WhatACallbackThrowsIsItsOwnError) {
  const Result<BakedFile> file =
      Bake::prepare(swing(R"("clip": "rise")"), {})->run({.frame = []() -> bool {
        throw std::runtime_error("the disk is full");
      }});
  EXPECT_FALSE(file);
  EXPECT_THAT(to_string(file.diagnostics),
              ::testing::HasSubstr("a callback stopped the bake: the disk is full"));
}

TEST_F(Baking, EveryBadOptionIsNamed) {
  const Result<Bake> job = Bake::prepare(
      swing(R"("clip": "rise")"),
      {.character = 1, .fps = std::nan(""), .duration = -1.0, .settle = -1.0, .vertex_error = 0.0});
  EXPECT_FALSE(job.value);
  std::vector<std::string> paths;
  for (const Diagnostic& found : job.diagnostics) {
    paths.push_back(found.path);
  }
  EXPECT_THAT(paths,
              ::testing::ElementsAre("fps", "duration", "settle", "vertexError", "character"));
}

TEST_F(Baking, AModelThatChangedSinceLoadingIsRefused) {
  LoadedScene scene = swing(R"("clip": "rise")");
  folder.write("swing.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Other"}]})");
  EXPECT_THAT(to_string(Bake::prepare(std::move(scene), {}).diagnostics),
              HasSubstr("swing.gltf: the file has changed since it was loaded"));
}

TEST_F(Baking, WarnsWhereFloatsCannotHoldTheRoot) {
  baked(swing(R"("motion": {"keys": [{"time": 0, "position": [1000000.03, 0, 0]}]})"));
  EXPECT_THAT(said, HasSubstr("so far from the origin"));
}

TEST_F(Baking, ALoopLastsALapOrWholeClips) {
  const std::string keys = R"("motion": {"keys": [{"time": 0}, {"time": 2}]})";
  const std::string ring = R"("motion": {"path": {"loop": true, "points": [
      {"position": [1, 0, 0]}, {"position": [0, 0, 1]}, {"position": [-1, 0, 0]}]}})";
  const std::string length = R"("duration": 4.3)";
  EXPECT_EQ(loop_duration(swing(R"("weight": 1)", length), 0), 4.3);
  EXPECT_EQ(loop_duration(swing(R"("clip": "rise")", length), 0), 1.0);
  EXPECT_EQ(loop_duration(swing(R"("clip": "rise", )" + keys, length), 0), 4.0);
  EXPECT_EQ(loop_duration(swing(R"("clip": "rise", )" + ring, length), 0), 3.0);
  baked(swing(R"("clip": "rise")"), {.duration = 1.4, .loop = true});
  EXPECT_THAT(said, HasSubstr(R"(a loop of 1.4 s cuts the clip "rise" short)"));
}

TEST_F(Baking, AClipAloneLastsAsLongAsItIs) {
  LoadedScene scene = *load_input(folder.path() / "swing.rig.json", {.clip = "rise"});
  const ModelFile file = baked(scene);
  EXPECT_EQ(file.clips.back().duration, 1.0);
  EXPECT_FLOAT_EQ(pose_at(*file.model, file.clips.back(), 1.0)[0].position.y, 2.0F);

  scene.scene.characters[0].motion.keys = {{.time = 0.0}, {.time = 5.0}};
  EXPECT_EQ(bake_duration(scene), 10.0) << "the root's motion must not be cut to the clip";
  scene.scene.characters[0].motion = {};
  scene.scene.duration = 0.5;
  EXPECT_EQ(bake_duration(scene), 0.5);
}

TEST_F(Baking, OnlyAnAllowedFolderIsCopiedFrom) {
  ScratchFolder elsewhere;
  std::filesystem::create_symlink(elsewhere.write("photo.pgm", "P5 1 1 255 x"),
                                  folder.path() / "skin.pgm");
  folder.write("a.mtl", "newmtl skin\nmap_Kd skin.pgm\n");
  const LoadedScene scene = *load_input(
      folder.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n"));
  EXPECT_TRUE(baked(scene).model->textures.empty());
  EXPECT_THAT(said, HasSubstr(R"(skin.pgm" is held back)"));
  EXPECT_EQ(baked(scene, {.allowed_folders = {elsewhere.path()}}).model->textures.size(), 1U);
  EXPECT_EQ(said, "");
}

TEST_F(Baking, AFileThatIsNoVrmIsNotWrittenAsOneEvenUnchecked) {
  const std::filesystem::path avatar = folder.write("avatar.vrm", "old");
  Result<OutputFile> file = OutputFile::open(avatar);
  file->write(Bake::prepare(swing(R"("clip": "rise")"), {})->run()->glb);
  EXPECT_THAT(to_string(file->commit()), HasSubstr("would not be a VRM"));
  EXPECT_EQ(read_file(avatar), "old");
}

TEST_F(Baking, AVrmsSpringsAreTunedOnTheScenesGround) {
  LoadedScene scene = *load_input(source_file("samples/belle/belle.vrm"));
  Avatar avatar = *scene.roles[0].avatar;
  Rig& rig = avatar.rig_file.rig;
  // Springs that stand in for bodies are tuned to move as they do.
  rig = {.body_chains = {{.name = "coat", .roots = {rig.strands.at(0).chains.at(0).at(0)}}}};
  rig.body_chains[0].constraint.angular = {.lower = glm::vec3(-40.0F), .upper = glm::vec3(40.0F)};
  avatar.blueprint = *compile(rig, avatar.model_file->model);
  scene.roles[0].avatar = std::make_shared<const Avatar>(avatar);
  scene.scene.duration = 0.1;
  const std::vector<Strand> aloft = baked(scene).embedded_rig.strands;
  scene.scene.environment.ground = 0.7;
  const ExportedVrm exported = *export_vrm(avatar, {.ground = 0.7});
  const std::vector<Strand> grounded = baked(scene).embedded_rig.strands;
  EXPECT_NE(grounded, aloft);
  EXPECT_EQ(grounded, load_model(folder.write("a.vrm", exported.bytes))->embedded_rig.strands);
}

// The ball starts level with its hinge. Hanging, the arm has turned a right angle about Z.
TEST_F(Baking, ALoopSettlesFirst) {
  const ModelFile file = baked(swing(R"("weight": 1)"), {.loop = true, .settle = 10.0});
  for (const double time : {0.0, 0.3, 1.0}) {
    EXPECT_NEAR(pose_at(*file.model, file.clips.back(), time)[1].rotation.z, -std::sqrt(0.5), 1e-3);
  }
}

// y = t² less its gap is t² − t, which leaves at −1 m/s, and unless eased would arrive at +1 m/s.
TEST(ClosedClip, EndsAtThePlaceAndSpeedOfItsStart) {
  const Model model{.bones = {{"Hips"}}};
  const Curve<glm::vec3> parabola{
      Interpolation::cubic, {0.0F, 1.0F}, {{}, {}, {}, {0, 2, 0}, {0, 1, 0}, {}}};
  const auto open = std::make_shared<const Clip>(Clip{"fall", 1.0, {{0, parabola}}});
  Diagnostics found;
  const std::shared_ptr<const Clip> closed = closed_clip(open, model, 200.0, found);
  EXPECT_THAT(to_string(found), HasSubstr(R"("fall" does not end as it begins, at "Hips")"));
  const auto height = [&](double time) { return pose_at(model, *closed, time)[0].position.y; };
  EXPECT_NEAR(height(1.0), 0.0F, 1e-6F);
  EXPECT_NEAR(height(0.5), -0.25F, 1e-6F);
  EXPECT_NEAR((height(1.0) - height(0.995)) / 0.005F, -1.0F, 0.1F);
  EXPECT_EQ(closed_clip(closed, model, 200.0, found), closed);
}

/// A cloth that hangs from the bone A. Its hem is half on B, a second root, which the clip turns.
LoadedScene apron(float degrees) {
  const Mesh mesh{
      .name = "Apron",
      .node = 0,
      .positions = {{-0.2, 1, 0}, {0.2, 1, 0}, {-0.2, 0.5, 0.1}, {0.2, 0.5, 0.1}},
      .normals = std::vector(4, glm::vec3(0, 0, 1)),
      .triangles = {{0, 2, 1}, {1, 2, 3}},
      .skin = {{0}, {1}},
      .influences_per_vertex = 2,
      .influences = {{0, 1}, {0, 0}, {0, 1}, {0, 0}, {0, 0.5}, {1, 0.5}, {0, 0.5}, {1, 0.5}}};
  const auto model =
      std::make_shared<const Model>(Model{.bones = {{"A"}, {"B"}}, .meshes = {mesh}});
  const Rig rig{
      .cloths = {{.name = "apron", .mesh = "Apron", .subdivide = 1, .pins = {{.above = 0.99F}}}}};
  const Curve<glm::quat> turn{
      Interpolation::linear, {0.0F, 0.5F}, {{1, 0, 0, 0}, from_euler_degrees({0, degrees, 0})}};
  const Blueprint blueprint = *compile(rig, model);
  const Avatar avatar{.model_file = std::make_shared<const ModelFile>(ModelFile{model}),
                      .blueprint = blueprint};
  return {.scene = {.duration = 0.8, .characters = {{}}},
          .roles = {
              {std::make_shared<const Avatar>(avatar),
               std::make_shared<const Clip>(Clip{"turn", 1.0, {{.bone = 1, .rotation = turn}}})}}};
}

TEST_F(Baking, SubdividedClothOfAModelInMemoryPlaysBack) {
  const ModelFile file = baked(apron(90.0F));
  EXPECT_EQ(said, "");
  Stage live(apron(90.0F));
  play_to(live, 40);
  const Model& model = *file.model;
  EXPECT_EQ(model.bones[0].name, "Skeleton") << "the joints need one root";
  std::vector<Transform> pose = rest_pose(model);
  std::vector<float> weights(model.morphs.size());
  sample_clip(file.clips.back(), live.time(), pose, weights);
  std::vector<glm::mat4> matrices(pose.size());
  model_matrices(model, pose, matrices);
  std::vector<glm::vec3> points(model.meshes.at(0).positions.size());
  skin_mesh(model.meshes[0], {matrices, weights}, points);
  const std::span<const glm::vec3> shown = live.characters()[0].cloth_vertices(0).positions;
  ASSERT_EQ(points.size(), 9U);
  for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
    EXPECT_LT(glm::distance(points[vertex], shown[vertex]), BakeOptions().vertex_error);
  }
}

// Half of a half turn and half of none flatten the hem onto the axis, where no target can move it.
TEST_F(Baking, ClothThatItsSkinCannotReachIsWarnedOf) {
  const ModelFile file = baked(apron(180.0F));
  EXPECT_THAT(said, HasSubstr(R"("Apron" strays by up to)"));
  EXPECT_FALSE(validate(*file.model).has_errors());
}

}  // namespace
}  // namespace flounce::testing
