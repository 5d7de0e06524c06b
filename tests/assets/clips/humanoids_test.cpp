// One motion on the skeletons that different tools export. Each has a Puppet's joints, so it must
// move them just as the Puppet does.
#include "assets/puppet.hpp"
#include "assets/skeletons.hpp"
#include "flounce/rig_file.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::HasSubstr;
using BoneOfRole = std::map<std::string, std::string>;

class AnyHumanoid : public ::testing::Test {
 protected:
  Result<std::vector<Clip>> load(const Model& model, const BoneOfRole& named = {}) {
    return load_clips(file_, model, {.humanoid = named});
  }

  /// `bones` are the model's head, hand, knee and foot, with a `*` for each of `sides`.
  Posed expect_same_pose(const Model& model, const std::array<std::string, 4>& bones,
                         const std::array<std::string, 2>& sides, const BoneOfRole& named = {}) {
    Posed posed(model, or_fail(load(model, named)).at(0), 1.0);
    const ModelFile actor = or_fail(load_model(file_));
    const Posed acted(*actor.model, actor.clips.at(0), 1.0);
    const std::array roles{"head", "*Hand", "*LowerLeg", "*Foot"};
    for (std::size_t index = 0; index < 2 * roles.size(); ++index) {
      const std::string role = with_side(roles[index / 2], index % 2 == 0 ? "left" : "right");
      EXPECT_THAT(posed.position(with_side(bones[index / 2], sides[index % 2])),
                  is_near(acted.position(role), 1e-4F))
          << role;
    }
    return posed;
  }

  /// No bone but the one that carries the figure has left its place in its parent.
  static void expect_lengths_kept(const Posed& posed, std::string_view carrier) {
    for (std::size_t bone = 0; bone < posed.pose.size(); ++bone) {
      const Bone& own = posed.model->bones[bone];
      EXPECT_TRUE(own.name == carrier || posed.pose[bone].position == own.rest.position)
          << own.name;
    }
  }

 private:
  ScratchFolder folder_;
  std::filesystem::path file_ =
      folder_.write("wave.bvh", Puppet{.turns = {{"hips", about({0, 1, 0}, 40)},
                                                 {"spine", about({1, 0, 0}, 30)},
                                                 {"chest", about({0, 0, 1}, -20)},
                                                 {"neck", about({1, 0, 0}, 25)},
                                                 {"leftUpperArm", about({0, 0, 1}, 60)},
                                                 {"rightLowerArm", about({0, 1, 0}, 80)},
                                                 {"rightUpperLeg", about({1, 0, 0}, -70)},
                                                 {"rightLowerLeg", about({1, 0, 0}, 60)}},
                                       .step = {0.3, 0, 0.5}}
                                    .bvh());
};

std::vector<BoneSketch> renamed(std::vector<BoneSketch> sketches, const BoneOfRole& names) {
  for (BoneSketch& sketch : sketches) {
    for (std::string* name : {&sketch.name, &sketch.parent}) {
      *name = names.contains(*name) ? names.at(*name) : *name;
    }
  }
  return sketches;
}

std::vector<BoneSketch> nameless_figure() {
  BoneOfRole names;
  for (const BoneSketch& sketch : plain_figure()) {
    names[sketch.name] = "n" + std::to_string(names.size()) + (sketch.name[0] == '*' ? "*" : "");
  }
  return renamed(plain_figure(), names);
}

TEST_F(AnyHumanoid, BipedHangsItsThighsFromTheSpine) {
  const Model model = skeleton_of({{"Bip01", "", {0, 0.9, 0}},
                                   {"Bip01 Pelvis", "Bip01", {0, 0.9, 0}},
                                   {"Bip01 Spine", "Bip01 Pelvis", {0, 1, 0}},
                                   {"Bip01 Spine1", "Bip01 Spine", {0, 1.1, 0}},
                                   {"Bip01 Spine2", "Bip01 Spine1", {0, 1.3, 0}},
                                   {"Bip01 Neck", "Bip01 Spine2", {0, 1.5, 0}},
                                   {"Bip01 Head", "Bip01 Neck", {0, 1.6, 0}},
                                   {"Bip01 * Clavicle", "Bip01 Spine2", {0.05, 1.45, 0}},
                                   {"Bip01 * UpperArm", "Bip01 * Clavicle", {0.2, 1.45, 0}},
                                   {"Bip01 * Forearm", "Bip01 * UpperArm", {0.5, 1.45, 0}},
                                   {"Bip01 * Hand", "Bip01 * Forearm", {0.8, 1.45, 0}},
                                   {"Bip01 * Thigh", "Bip01 Spine", {0.1, 0.9, 0}},
                                   {"Bip01 * Calf", "Bip01 * Thigh", {0.1, 0.5, 0}},
                                   {"Bip01 * Foot", "Bip01 * Calf", {0.1, 0.1, 0}}},
                                  "L", "R");
  expect_lengths_kept(
      expect_same_pose(model, {"Bip01 Head", "Bip01 * Hand", "Bip01 * Calf", "Bip01 * Foot"},
                       {"L", "R"}),
      "Bip01 Pelvis");
}

TEST_F(AnyHumanoid, DazHasItsPelvisBesideTheSpineAndTwistBonesInItsLimbs) {
  const Model model = skeleton_of({{"Genesis"},
                                   {"hip", "Genesis", {0, 1.05, 0}},
                                   {"pelvis", "hip", {0, 1.07, 0}},
                                   {"abdomenLower", "hip", {0, 1.1, 0}},
                                   {"chestLower", "abdomenLower", {0, 1.3, 0}},
                                   {"neckLower", "chestLower", {0, 1.5, 0}},
                                   {"head", "neckLower", {0, 1.6, 0}},
                                   {"*Collar", "chestLower", {0.05, 1.45, 0}},
                                   {"*ShldrBend", "*Collar", {0.2, 1.45, 0}},
                                   {"*ShldrTwist", "*ShldrBend", {0.35, 1.45, 0}},
                                   {"*ForearmBend", "*ShldrTwist", {0.5, 1.45, 0}},
                                   {"*ForearmTwist", "*ForearmBend", {0.65, 1.45, 0}},
                                   {"*Hand", "*ForearmTwist", {0.8, 1.45, 0}},
                                   {"*ThighBend", "pelvis", {0.1, 0.9, 0}},
                                   {"*ThighTwist", "*ThighBend", {0.1, 0.7, 0}},
                                   {"*Shin", "*ThighTwist", {0.1, 0.5, 0}},
                                   {"*Foot", "*Shin", {0.1, 0.1, 0}}},
                                  "l", "r");
  expect_lengths_kept(expect_same_pose(model, {"head", "*Hand", "*Shin", "*Foot"}, {"l", "r"}),
                      "hip");
}

TEST_F(AnyHumanoid, RigifyHasNoHeadAndHangsItsLimbsFromTheRoot) {
  Model model = skeleton_of({{"rig"},
                             {"DEF-spine", "rig", {0, 1, 0}},
                             {"DEF-spine.001", "DEF-spine", {0, 1.1, 0}},
                             {"DEF-spine.002", "DEF-spine.001", {0, 1.3, 0}},
                             {"DEF-spine.004", "DEF-spine.002", {0, 1.5, 0}},
                             {"DEF-spine.006", "DEF-spine.004", {0, 1.6, 0}},
                             {"DEF-nose", "rig", {0, 1.6, 0.1}},
                             {"DEF-upper_arm.*", "rig", {0.2, 1.45, 0}},
                             {"DEF-upper_arm.*.001", "DEF-upper_arm.*", {0.35, 1.45, 0}},
                             {"DEF-forearm.*", "DEF-upper_arm.*.001", {0.5, 1.45, 0}},
                             {"DEF-forearm.*.001", "DEF-forearm.*", {0.65, 1.45, 0}},
                             {"DEF-hand.*", "DEF-forearm.*.001", {0.8, 1.45, 0}},
                             {"DEF-thigh.*", "rig", {0.1, 0.9, 0}},
                             {"DEF-thigh.*.001", "DEF-thigh.*", {0.1, 0.7, 0}},
                             {"DEF-shin.*", "DEF-thigh.*.001", {0.1, 0.5, 0}},
                             {"DEF-shin.*.001", "DEF-shin.*", {0.1, 0.3, 0}},
                             {"DEF-foot.*", "DEF-shin.*.001", {0.1, 0.1, 0}}},
                            "L", "R");
  model.meshes = {{.skin = {{or_fail(find_bone(model, "DEF-nose"))}}, .influences = {{0, 1.0F}}}};
  const Posed posed = expect_same_pose(
      model, {"DEF-spine.006", "DEF-hand.*", "DEF-shin.*", "DEF-foot.*"}, {"L", "R"});
  EXPECT_NEAR(glm::distance(posed.position("DEF-nose"), posed.position("DEF-spine.006")), 0.1,
              1e-5);
}

TEST_F(AnyHumanoid, FeetMayHangFromTheRoot) {
  std::vector<BoneSketch> sketches = renamed(plain_figure(), {{"*Leg", "*LowerLeg"}});
  sketches.insert(sketches.begin(), {"Root"});
  sketches[1].parent = sketches.back().parent = "Root";
  expect_same_pose(skeleton_of(sketches), {"Head", "*Hand", "*LowerLeg", "*Foot"},
                   {"Left", "Right"});
}

TEST_F(AnyHumanoid, ABoneBetweenPelvisAndThighIsNoThigh) {
  std::vector<BoneSketch> sketches =
      renamed(plain_figure(), {{"*UpLeg", "*Hip"}, {"*Leg", "*Knee"}});
  sketches[8].parent = "*HipJoint";
  sketches.insert(sketches.begin() + 1, {"*HipJoint", "Hips", {0, 1, 0}});
  expect_same_pose(skeleton_of(sketches), {"Head", "*Hand", "*Knee", "*Foot"}, {"Left", "Right"});
}

TEST_F(AnyHumanoid, MmdsNamesWithoutItsRulesStillMoveTheSecondLegs) {
  std::vector<BoneSketch> sketches = renamed(plain_figure(), {{"Hips", "センター"},
                                                              {"Spine", "上半身"},
                                                              {"Spine1", "上半身２"},
                                                              {"Neck", "首"},
                                                              {"Head", "頭"},
                                                              {"*Arm", "腕.*"},
                                                              {"*ForeArm", "ひじ.*"},
                                                              {"*Hand", "手首.*"},
                                                              {"*UpLeg", "足.*"},
                                                              {"*Leg", "ひざ.*"},
                                                              {"*Foot", "足首.*"}});
  sketches.insert(sketches.begin() + 3, {"頭飾り", "上半身２", {0, 1.4, 0}});
  sketches.insert(sketches.end(), {{"足D.*", "センター", {0.1, 0.9, 0}},
                                   {"ひざD.*", "足D.*", {0.1, 0.5, 0}},
                                   {"足首D.*", "ひざD.*", {0.1, 0.1, 0}}});
  const Model model = skeleton_of(sketches, "L", "R");
  expect_same_pose(model, {"頭", "手首.*", "ひざ.*", "足首.*"}, {"L", "R"});
  expect_same_pose(model, {"頭", "手首.*", "ひざD.*", "足首D.*"}, {"L", "R"});
}

TEST_F(AnyHumanoid, NamesThatTellNothingLeaveItToTheShape) {
  std::vector<BoneSketch> sketches = nameless_figure();
  sketches.insert(sketches.end(), {{"t0*", "n4", {0.1, 1.55, -0.1}},  // Tails wider than its arms.
                                   {"t1*", "t0*", {0.5, 1.3, -0.1}},
                                   {"t2*", "t1*", {0.9, 1, -0.1}}});
  const Model model = skeleton_of(sketches, "a", "b");
  expect_lengths_kept(expect_same_pose(model, {"n4", "n7*", "n9*", "n10*"}, {"a", "b"}), "n0");
}

TEST_F(AnyHumanoid, NamedRolesCompleteWhatNeitherNamesNorShapeTell) {
  std::vector<BoneSketch> sketches = nameless_figure();
  sketches.push_back({"sword", "n7a", {0.8, 1.45, 1}});  // The arms no longer mirror each other.
  const Model model = skeleton_of(sketches, "a", "b");
  EXPECT_THAT(to_string(load(model).diagnostics), HasSubstr(R"(can name them under "humanoid")"));
  BoneOfRole named{{"head", "n4"},
                   {"leftHand", "n7a"},
                   {"rightHand", "n7b"},
                   {"leftFoot", "n10a"},
                   {"rightFoot", "n10b"}};
  expect_same_pose(model, {"n4", "n7*", "n9*", "n10*"}, {"a", "b"}, named);

  named["neck"] = "n4";
  named["hips"] = "swrod";
  named["leftHnad"] = "n6a";
  const auto refused = load(model, named);
  EXPECT_FALSE(refused);
  for (const char* error : {R"(humanoid.head: "n4" already has the role "neck")",
                            R"(humanoid.hips: no bone "swrod"; did you mean "sword"?)",
                            R"(no humanoid role "leftHnad"; did you mean "leftHand"?)"}) {
    EXPECT_THAT(to_string(refused.diagnostics), HasSubstr(error));
  }
}

TEST(HumanoidField, IsSavedAndReadBackAndItsKeysAreChecked) {
  Rig rig{.humanoid = {{"head", "Skull"}, {"rightLittleDistal", "Tip"}}};
  EXPECT_EQ(or_fail(parse_rig(to_json(rig))).rig, rig);
  EXPECT_EQ(to_json(Rig{}).find("humanoid"), std::string::npos);
  EXPECT_THAT(to_string(parse_rig(R"({"version": 1, "humanoid": {"haed": "a"}})").diagnostics),
              HasSubstr(R"(did you mean "head"?)"));
  rig.humanoid["tail"] = "Tail";
  EXPECT_THAT(to_string(validate(rig)), HasSubstr("humanoid.tail: no humanoid role"));
}

}  // namespace
}  // namespace flounce::testing
