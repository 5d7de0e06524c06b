#include <gmock/gmock.h>

#include "autorig/locks.hpp"
#include "flounce/export.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// At rest, unless a clip is given.
std::vector<glm::vec3> skin_of(const Model& model, const Clip& clip = {}, double time = 0.0) {
  std::vector<Transform> pose = rest_pose(model);
  sample_clip(clip, time, pose);
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, pose, matrices);
  std::vector<glm::vec3> points;
  for (const Mesh& mesh : model.meshes) {
    points.resize(points.size() + mesh.positions.size());
    skin_mesh(mesh, {matrices}, std::span(points).last(mesh.positions.size()));
  }
  return points;
}

bool is_same_shape(const std::vector<glm::vec3>& first, const std::vector<glm::vec3>& second) {
  return std::ranges::equal(first, second, [](const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-5F;
  });
}

/// Adds bones to the first lock that any triangle of a mesh leads to, and loads the copy.
Avatar with_lock_of(const Avatar& avatar, Index mesh, ScratchFolder& folder) {
  LockFinder finder(*avatar.model_file, avatar.rig_file.rig);
  const Result<ModelWithBones> made = add_bones(avatar, avatar.rig_file.rig, [&] {
    for (Index triangle = 0;; ++triangle) {
      std::ignore = avatar.blueprint.model().meshes[mesh].triangles.at(triangle);
      if (const RigidLock* lock = finder.find({mesh, triangle})) {
        return *lock;
      }
    }
  }());
  EXPECT_EQ(to_string(made.diagnostics), "");
  return *load_avatar(folder.write("copy" + made->extension, made->bytes),
                      folder.write("copy.rig.json", to_json(made->rig)));
}

TEST(AddedBones, AChainRunsDownTheLockAndOnlyThatSwings) {
  const Model bare = puppet_with_locks();
  const Result<ModelWithBones> made = with_bones_in_last_mesh(bare);
  ASSERT_TRUE(made);
  EXPECT_THAT(to_string(made.diagnostics), ::testing::HasSubstr("the copy is a glTF file"));
  ScratchFolder folder;
  const Model model = *load_model(folder.write("a.glb", made->bytes))->model;
  Player player(model, made->rig);
  player.update(0.0);
  EXPECT_EQ(made->rig.strands.at(0).name, "hair");
  EXPECT_EQ(model.bones[player.bone("Hair1_1")].parent, player.bone("Head"));
  // 0.4 m makes four links of about 6% of 1.7 m, below half a link that stays with the head.
  for (int joint = 0; joint <= 4; ++joint) {
    const glm::dvec3 place = player.position("Hair1_" + std::to_string(joint + 1));
    EXPECT_NEAR(place.x, -lock_top.x, 0.005);
    EXPECT_NEAR(place.z, lock_top.z, 0.005);
    EXPECT_NEAR(place.y, lock_top.y - lock_length * (joint + 0.5) / 4.5, 0.025) << joint;
  }

  const std::vector<glm::vec3> rest = skin_of(model);
  player.wind = {0.0F, 0.0F, -10.0F};
  player.play(1.0);
  Model blown = model;
  for (Index bone = 0; bone < blown.bones.size(); ++bone) {
    blown.bones[bone].rest = player.character.pose()[bone];
  }
  const std::vector<glm::vec3> moved = skin_of(blown);
  for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
    const glm::vec3 from_top = rest[vertex] - lock_top * glm::vec3(-1.0F, 1.0F, 1.0F);
    const bool is_lock = glm::length(glm::vec2(from_top.x, from_top.z)) < 0.016F;
    if (!is_lock || from_top.y > -0.001F) {
      ASSERT_LT(glm::distance(moved[vertex], rest[vertex]), 1e-5F) << vertex;
    } else if (from_top.y < 0.001F - lock_length) {
      ASSERT_LT(moved[vertex].z, rest[vertex].z - 0.02F);
    }
  }
}

TEST(AddedBones, TheBodyIsNoLock) {
  const Model model = puppet_with_locks();
  LockFinder finder({.model = std::make_shared<Model>(model)}, {});
  for (Index mesh = 0; mesh + 2 < model.meshes.size(); ++mesh) {
    EXPECT_EQ(finder.find({mesh, 200}), nullptr)
        << model.bones[model.meshes[mesh].skin[0].bone].name;
  }
}

TEST(AddedBones, AGltfKeepsItsShapeAndItsNewBonesReachAVrm) {
  ScratchFolder folder;
  const Result<ModelWithBones> first = with_bones_in_last_mesh(puppet_with_locks());
  const Avatar one = *load_avatar(folder.write("one.glb", first->bytes),
                                  folder.write("one.rig.json", to_json(first->rig)));
  const Model& model = one.blueprint.model();
  const Avatar two = with_lock_of(one, static_cast<Index>(model.meshes.size() - 2), folder);
  EXPECT_TRUE(is_same_shape(skin_of(model), skin_of(two.blueprint.model())));
  EXPECT_THAT(two.rig_file.rig.strands.at(1).roots, ::testing::ElementsAre("Hair2_1"));
  EXPECT_EQ(read_file(folder.path() / "one.glb"), first->bytes);

  const Result<ExportedVrm> vrm =
      export_vrm(two, {.licence = {.authors = {"Flounce"}}, .clips = Clips{}});
  ASSERT_TRUE(vrm) << to_string(vrm.diagnostics);
  EXPECT_EQ(vrm->springs, 2U);
}

TEST(AddedBones, TheGltfOfAnFbxPlaysItsClips) {
  const std::filesystem::path file = assimp_test_model("FBX/huesitos.fbx");
  FLOUNCE_SKIP_WITHOUT(file);
  const Avatar avatar = *load_avatar(file);
  const Result<ModelWithBones> made =
      add_bones(avatar, {}, {.name = "Tail", .joints = {{0, 0, 0}, {0, -0.1F, 0}}});
  const ModelFile copy = *load_model(ScratchFolder().write("copy.glb", made->bytes));
  const Model& model = avatar.blueprint.model();
  const Clip& clip = avatar.model_file->clips.at(0);
  ASSERT_EQ(copy.clips.size(), avatar.model_file->clips.size());
  EXPECT_EQ(copy.clips[0].name, clip.name);
  EXPECT_NEAR(copy.clips[0].duration, clip.duration, 1e-6);
  for (const double share : {0.0, 0.31, 0.77, 1.0}) {
    const double time = share * clip.duration;
    EXPECT_TRUE(
        is_same_shape(skin_of(model, clip, time), skin_of(*copy.model, copy.clips[0], time)))
        << time;
  }
  EXPECT_FALSE(is_same_shape(skin_of(model, clip, 0.0), skin_of(model, clip, clip.duration / 2)));
}

TEST(AddedBones, ARealCapeThatIsRigidOnItsOwnNodeIsSkinned) {
  const std::filesystem::path file = test_data("models/gltf/KayKit_Rogue_Hooded.glb");
  FLOUNCE_SKIP_WITHOUT(file);
  const Avatar rogue = *load_avatar(file);
  const Model& model = rogue.blueprint.model();
  const auto cape = std::ranges::find(model.meshes, *find_bone(model, "Rogue_Cape"), &Mesh::node);
  ScratchFolder folder;
  const Avatar copy = with_lock_of(rogue, static_cast<Index>(cape - model.meshes.begin()), folder);
  EXPECT_TRUE(is_same_shape(skin_of(model), skin_of(copy.blueprint.model())));
  EXPECT_EQ(copy.rig_file.rig.strands.at(0).name, "cape");
  EXPECT_EQ(copy.model_file->clips.size(), rogue.model_file->clips.size());
}

}  // namespace
}  // namespace flounce::testing
