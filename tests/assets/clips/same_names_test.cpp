// A clip and a model with the same bone names, stored in different ways.
#include "assets/puppet.hpp"
#include "assets/skeletons.hpp"
#include "model/bone_frame.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;

/// The same figure at `size` times its own, under an armature of this scale and rotation, and with
/// other axes for each bone if `odd_axes`.
Model stored_as(const Model& model, float size, const Transform& armature, bool odd_axes) {
  Model stored{.bones = {{"Armature", no_index, armature}}};
  const std::vector<BoneFrame> rest = rest_frames(model);
  for (Index bone = 0; bone < rest.size(); ++bone) {
    const Index parent = model.bones[bone].parent == no_index ? 0 : model.bones[bone].parent + 1;
    const BoneFrame above = rest_frames(stored)[parent];
    const glm::quat axes =
        odd_axes ? about(glm::normalize(vec3(2, 1, bone)), 50 + 30 * static_cast<float>(bone))
                 : rest[bone].rotation;
    stored.bones.push_back(
        {model.bones[bone].name,
         parent,
         {seen_from(above, rest[bone].position * size), glm::conjugate(above.rotation) * axes}});
  }
  return stored;
}

void expect_same_motion_however_stored(const std::filesystem::path& file) {
  const ModelFile actor = or_fail(load_model(file));
  const Posed acted(*actor.model, actor.clips.at(0), 0.7);
  for (const Transform& armature : {Transform{}, Transform{.scale = vec3(0.01F)},
                                    Transform{.rotation = about({1, 0, 0}, 90)}}) {
    for (const bool odd_axes : {false, true}) {
      Model model = stored_as(*actor.model, 2.0F, armature, odd_axes);
      for (const float facing : {0.0F, 180.0F}) {  // Then the whole of it is turned about.
        const glm::quat turn = about({0, 1, 0}, facing);
        model.bones[0].rest.rotation = turn * armature.rotation;
        const Posed posed(model, or_fail(load_clips(file, model)).at(0), 0.7);
        for (const Bone& bone : actor.model->bones) {
          ASSERT_THAT(posed.position(bone.name),
                      is_near(turn * acted.position(bone.name) * 2.0F, 1e-4F))
              << bone.name << ' ' << armature.scale.x << ' ' << odd_axes << ' ' << facing;
        }
      }
    }
  }
}

Puppet stepping() {
  return {.odd_axes = true,
          .turns = {{"hips", about({0, 1, 0}, 30)},
                    {"leftUpperArm", about({0, 0, 1}, 70)},
                    {"rightUpperLeg", about({1, 0, 0}, -60)}},
          .step = {0.2, 0.1, 0.4}};
}

/// Gives it names that are no humanoid's.
Puppet as_machine(Puppet puppet) {
  puppet.names = {{"head", "lamp"}, {"leftFoot", "wheel"}, {"rightHand", "claw"}};
  return puppet;
}

TEST(SameNames, AHumanoidMovesAlikeHoweverItIsStored) {
  expect_same_motion_however_stored(ScratchFolder().write("a.gltf", stepping().gltf("")));
}

TEST(SameNames, SoDoesAnyOtherSkeleton) {
  expect_same_motion_however_stored(
      ScratchFolder().write("a.gltf", as_machine(stepping()).gltf("")));
}

TEST(SameNames, PositionKeysLeaveTheModelsBonesAtTheirLengths) {
  ScratchFolder folder;
  const auto file = folder.write("a.bvh", as_machine(stepping()).bvh());  // It keys every offset.
  Model model = *or_fail(load_model(file)).model;
  model.bones[or_fail(find_bone(model, "leftHand"))].rest.position *= 2.0F;
  const Posed posed(model, or_fail(load_clips(file, model)).at(0), 1.0);
  EXPECT_THAT(posed.position("leftHand") - posed.position("leftLowerArm"),
              is_near(about({0, 1, 0}, 30) * about({0, 0, 1}, 70) * vec3(0.6, 0, 0), 1e-4F));
  EXPECT_THAT(posed.position("hips"), is_near(vec3(0.2, 1.1, 0.4), 1e-4F));
}

TEST(SameNames, AFileThatRestsInAnotherPoseSetsTheSameAngles) {
  ScratchFolder folder;
  const auto file = folder.write("a.gltf", as_machine(stepping()).gltf(""));
  const ModelFile actor = or_fail(load_model(file));
  Model model = *actor.model;
  for (const char* name : {"leftUpperArm", "rightUpperLeg"}) {
    model.bones[or_fail(find_bone(model, name))].rest.rotation *= about({0, 1, 0}, 50);
  }
  const Posed posed(model, or_fail(load_clips(file, model)).at(0), 1.0);
  const Posed acted(*actor.model, actor.clips.at(0), 1.0);
  for (const char* name : {"leftHand", "rightFoot"}) {
    EXPECT_THAT(posed.position(name), is_near(acted.position(name), 1e-4F));
  }
}

TEST(SameNames, AHumanoidOfAnotherBuildIsRetargeted) {
  ScratchFolder folder;
  const ModelFile avatar = or_fail(load_model(folder.write(
      "avatar.gltf", Puppet{.size = 0.5F, .arm_droop = 45, .odd_axes = true}.gltf(""))));
  Puppet actor = stepping();
  actor.size = 100;
  actor.step = {};
  const Posed posed(*avatar.model,
                    or_fail(load_clips(folder.write("a.bvh", actor.bvh()), avatar)).at(0), 1.0);
  EXPECT_THAT(posed.position("leftHand") - posed.position("leftUpperArm"),
              is_near(about({0, 1, 0}, 30) * about({0, 0, 1}, 70) * vec3(0.3, 0, 0), 1e-4F));
  EXPECT_NEAR(posed.position("leftFoot").y, 0.05, 1e-4);
}

}  // namespace
}  // namespace flounce::testing
