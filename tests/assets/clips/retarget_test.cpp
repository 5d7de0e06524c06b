#include <cmath>

#include "assets/clips/humanoid.hpp"
#include "assets/puppet.hpp"
#include "assets/skeletons.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using RoleNames = std::map<std::string, std::string>;

/// `limbs` are the names of the upper arm, lower arm, hand, upper leg, lower leg and foot, with a
/// `*` where the side goes.
RoleNames convention(const std::string& left, const std::string& right,
                     const std::array<std::string, 6>& limbs, RoleNames trunk = {}) {
  const std::array parts{"UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"};
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const auto& [side, mark] : {std::pair("left", left), {"right", right}}) {
      trunk[side + std::string(parts[part])] =
          std::string(limbs[part]).replace(limbs[part].find('*'), 1, mark);
    }
  }
  return trunk;
}

RoleNames mixamo_names() {
  return convention("mixamorig:Left", "mixamorig:Right",
                    {"*Arm", "*ForeArm", "*Hand", "*UpLeg", "*Leg", "*Foot"},
                    {{"hips", "mixamorig:Hips"}, {"head", "mixamorig:Head"}});
}

class Retargeting : public ::testing::Test {
 protected:
  void load(const Puppet& puppet, const std::string& extension, const std::string& more = "") {
    avatar = or_fail(load_model(folder.write("avatar.gltf", puppet.gltf(extension, more))));
  }

  Posed play(const std::string& name, const std::string& bytes, double seconds = 1.0) {
    const Result<std::vector<Clip>> clips = load_clips(folder.write(name, bytes), avatar);
    warnings = to_string(clips.diagnostics);
    return Posed(*avatar.model, or_fail(clips).at(0), seconds);
  }

  [[nodiscard]] vec3 at(const Posed& posed, const std::string& role) const {
    return posed.matrices[avatar.humanoid.at(role)][3];
  }

  /// The left arm is raised, its forearm points forward, and the right thigh is lifted.
  static Puppet saluting(Puppet puppet) {
    const glm::quat& facing = puppet.facing;
    const glm::quat level = about(facing * vec3(0, 0, 1), puppet.arm_droop);
    puppet.turns = {
        {"leftUpperArm", about(facing * vec3(0, 0, 1), 90) * level},
        {"leftLowerArm", glm::conjugate(level) * about(facing * vec3(0, 1, 0), -90) * level},
        {"rightUpperArm", glm::conjugate(level)},
        {"rightUpperLeg", about(facing * vec3(1, 0, 0), -90)}};
    puppet.step = facing * vec3(0.2, 0, 0.4) * puppet.size;
    return puppet;
  }

  /// For an avatar of size 0.5.
  void expect_salute(const Posed& posed, const glm::quat& facing) const {
    for (const auto& [role, place] : {std::pair("hips", vec3(0, 1, 0)),
                                      {"head", vec3(0, 1.6, 0)},
                                      {"leftLowerArm", vec3(0.2, 1.75, 0)},
                                      {"leftHand", vec3(0.2, 1.75, 0.3)},
                                      {"rightHand", vec3(-0.8, 1.45, 0)},
                                      {"leftFoot", vec3(0.1, 0.1, 0)},
                                      {"rightFoot", vec3(-0.1, 0.9, 0.8)}}) {
      EXPECT_THAT(at(posed, role), is_near(facing * (place + vec3(0.2, 0, 0.4)) * 0.5F, 1e-4F))
          << role;
    }
  }

  ScratchFolder folder;
  ModelFile avatar;
  std::string warnings;
};

TEST_F(Retargeting, APoseSurvivesAnyMixOfFormatRestPoseAxesSizeAndFacing) {
  const glm::quat ahead = about({0, 1, 0}, 0);
  const glm::quat behind = about({0, 1, 0}, 180);
  for (const auto& [extension, facing] : {std::pair("VRMC_vrm", ahead), {"VRM", behind}}) {
    for (const float own_droop : {0.0F, 40.0F}) {
      load({.size = 0.5F, .arm_droop = own_droop, .facing = facing, .odd_axes = true}, extension);
      for (const float droop : {0.0F, 45.0F}) {
        SCOPED_TRACE(extension + (" " + std::to_string(own_droop) + " " + std::to_string(droop)));
        Puppet actor{.size = 2, .arm_droop = droop, .odd_axes = true, .names = mixamo_names()};
        expect_salute(play("a.vrma", saluting(actor).gltf("VRMC_vrm_animation")), facing);
        expect_salute(play("a.gltf", saluting(actor).gltf("")), facing);
        actor.size = 100;
        for (const glm::quat& turn : {ahead, about({0, 1, 0}, 90), about({1, 0, 0}, 90)}) {
          actor.facing = turn;
          expect_salute(play("a.bvh", saluting(actor).bvh()), facing);
          EXPECT_EQ(warnings, "");
        }
      }
    }
  }
}

TEST_F(Retargeting, AVrmWithTheClipsOwnBoneNamesIsStillRetargeted) {
  const glm::quat behind = about({0, 1, 0}, 180);
  load({.size = 0.5F, .facing = behind, .names = mixamo_names()}, "VRM");
  expect_salute(play("a.gltf", saluting({.odd_axes = true, .names = mixamo_names()}).gltf("")),
                behind);
}

TEST_F(Retargeting, AVrmaPlaysOnAPlainHumanoidAndTurnsEvenlyBetweenKeys) {
  load({.names = mixamo_names()}, "");
  const Puppet actor{.turns = {{"leftUpperArm", about({0, 0, 1}, 90)}}};
  const Posed posed = play("a.vrma", actor.gltf("VRMC_vrm_animation"), 1.0 / 3.0);
  EXPECT_THAT(posed.position("mixamorig:LeftHand"),
              is_near(vec3(0.2 + 0.6 * std::sqrt(0.75), 1.45 + 0.3, 0), 1e-4F));
}

TEST_F(Retargeting, ExpressionsReachTheMorphsOfEitherVersion) {
  const std::string clip =
      saluting({}).gltf("VRMC_vrm_animation", R"(, "lookAt": {"node": 17}, "expressions": {
        "preset": {"happy": {"node": 17}, "sad": {"node": 17}}, "custom": {"Wink": {"node": 17}}})");
  load({}, "VRM", R"(, "blendShapeMaster": {"blendShapeGroups": [
    {"presetName": "joy", "binds": [{"mesh": 0, "index": 1, "weight": 50}]},
    {"presetName": "unknown", "name": "Wink", "isBinary": true,
     "binds": [{"mesh": 0, "index": 0, "weight": 100}]}]})");
  EXPECT_THAT(play("a.vrma", clip, 0.75).morphs, ElementsAre(1.0F, FloatNear(0.375F, 1e-6F)));
  EXPECT_THAT(warnings, HasSubstr(R"(expressions that are not in the model: "sad")"));
  EXPECT_THAT(warnings, HasSubstr("gaze"));
  load({}, "VRMC_vrm", R"(, "expressions": {"preset": {
    "happy": {"morphTargetBinds": [{"node": 17, "index": 0, "weight": 0.5}]},
    "sad": {"morphTargetBinds": [{"node": 17, "index": 0, "weight": 0.25}]}}})");
  EXPECT_THAT(play("a.vrma", clip).morphs, ElementsAre(0.75F, 0.0F));
}

TEST_F(Retargeting, RolesAreFoundUnderTheUsualNames) {
  for (const RoleNames& names : {
           mixamo_names(),
           convention("Left", "Right",
                      {"*Shoulder", "*Elbow", "*Wrist", "*Hip", "*Knee", "*Ankle"}),
           convention("l", "r",
                      {"upperarm_*", "lowerarm_*", "hand_*", "thigh_*", "calf_*", "foot_*"}),
           convention("l", "r", {"*humerus", "*radius", "*hand", "*femur", "*tibia", "*foot"}),
           convention("l", "r", {"*Shldr", "*ForeArm", "*Hand", "*Thigh", "*Shin", "*Foot"}),
           convention("L", "R",
                      {"upper_arm.*", "forearm.*", "hand.*", "thigh.*", "shin.*", "foot.*"}),
           convention("Bip01 L ", "Bip01 R ",
                      {"*UpperArm", "*Forearm", "*Hand", "*Thigh", "*Calf", "*Foot"}),
           convention("J_Bip_L_", "J_Bip_R_",
                      {"*UpperArm", "*LowerArm", "*Hand", "*UpperLeg", "*LowerLeg", "*Foot"}),
       }) {
    load({.names = names}, "VRMC_vrm");
    EXPECT_EQ(guess_humanoid(*avatar.model), avatar.humanoid) << names.at("leftHand");
  }
  load({.names = {{"leftFoot", "flipper"}}}, "");
  EXPECT_EQ(guess_humanoid(*avatar.model), Humanoid());
}

TEST_F(Retargeting, SaysWhichSideIsNoHumanoid) {
  load({.names = mixamo_names()}, "VRMC_vrm");
  const std::string stump =
      "HIERARCHY\nROOT spine\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nJOINT "
      "twig\n"
      "{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n}\n}\n"
      "MOTION\nFrames: 2\nFrame Time: 1\n0 0 0 0 0 0\n9 0 0 9 0 0\n";
  play("a.bvh", stump);
  EXPECT_THAT(warnings, HasSubstr("a.bvh: warning: it is not retargeted, since its own head"));
  avatar = or_fail(load_model(folder.write("stump.bvh", stump)));
  play("a.bvh", Puppet{.names = mixamo_names()}.bvh());
  EXPECT_THAT(warnings, HasSubstr("since the model's head"));
}

TEST(RealRetargeting, LimbsPointAsTheActorsDo) {
  FLOUNCE_SKIP_WITHOUT(test_data("models"));
  for (const char* model : {"vrm/Godette.vrm", "vrm/cool_loops.vrm"}) {
    ModelFile avatar = or_fail(load_model(test_data("models") / model));
    // With no skin, the arms have nothing to keep out of.
    avatar.model = std::make_shared<const Model>(Model{.bones = avatar.model->bones});
    for (const char* file : {"bvh/cmu_05_20_dance.bvh", "fbx/ozz_run.fbx"}) {
      const ModelFile actor = or_fail(load_model(test_data("models") / file));
      const Humanoid roles = guess_humanoid(*actor.model);
      const Clip clip = or_fail(load_clips(test_data("models") / file, avatar)).at(0);
      const auto line = [](const Posed& posed, const Humanoid& of, const char* from,
                           const char* to) {
        return vec3(posed.matrices[of.at(to)][3] - posed.matrices[of.at(from)][3]);
      };
      int on_one_leg = 0;
      for (int percent = 1; percent < 100; ++percent) {
        const Posed own(*avatar.model, clip, percent * clip.duration / 100);
        const Posed acted(*actor.model, actor.clips.at(0), percent * clip.duration / 100);
        std::vector bones{std::pair("leftUpperArm", "leftLowerArm"),
                          {"rightLowerArm", "rightHand"}};
        // With both feet near the floor, IK bends the legs to keep them there.
        if (std::abs(line(acted, roles, "leftFoot", "rightFoot").y) >
            0.8F * glm::length(line(acted, roles, "leftLowerLeg", "leftFoot"))) {
          bones.insert(bones.end(),
                       {{"rightUpperLeg", "rightLowerLeg"}, {"leftLowerLeg", "leftFoot"}});
          ++on_one_leg;
        }
        for (const auto& [from, to] : bones) {
          EXPECT_THAT(
              glm::normalize(line(own, avatar.humanoid, from, to)),
              is_near(glm::normalize(line(acted, roles, from, to)) * vec3(-1, 1, -1), 0.01F))
              << model << ' ' << file << ' ' << from << ' ' << percent;
        }
      }
      EXPECT_GT(on_one_leg, 5);
    }
  }
}

// The run's own file rests in mid-stride. Its actor's file shows which axis of each bone is up.
TEST(RealRetargeting, ATrunkThatRestsBentIsMeasuredFromUpright) {
  FLOUNCE_SKIP_WITHOUT(test_data("models"));
  const auto axis_in_run = [](const char* model, const char* role, const vec3& standing) {
    const ModelFile file = or_fail(load_model(test_data("models") / model));
    const Clip run = or_fail(load_clips(test_data("models/fbx/ozz_run.fbx"), file)).at(0);
    const Index bone = guess_humanoid(*file.model).at(role);
    const vec3 own = glm::inverse(glm::mat3(Posed(*file.model).matrices[bone])) * standing;
    return glm::mat3(Posed(*file.model, run, 0.3).matrices[bone]) * glm::round(own);
  };
  const vec3 about_face(-1, 1, -1);
  for (const char* role : {"hips", "head"}) {
    for (const vec3& axis : {vec3(0, 1, 0), vec3(0, 0, 1)}) {
      EXPECT_THAT(axis_in_run("vrm/cool_loops.vrm", role, axis * about_face) * about_face,
                  is_near(axis_in_run("fbx/ozz_arnaud.fbx", role, axis), 0.01F))
          << role;
    }
  }
}

}  // namespace
}  // namespace flounce::testing
