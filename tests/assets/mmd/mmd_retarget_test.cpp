#include "assets/mmd/shift_jis.hpp"
#include "assets/puppet.hpp"
#include "assets/skeletons.hpp"
#include "flounce/input.hpp"
#include "mmd_files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::HasSubstr;

std::string shift_jis(const std::string& name) { return to_shift_jis(name); }

/// A PMX with the semi-standard bones, a Puppet's joints and its arms 45° down.
ModelFile semi_standard_pmx(bool ik_after_physics = false) {
  const auto arm = [](float length) {
    return vec3(0.2, 1.45, 0) + length * glm::normalize(vec3(1, -1, 0));
  };
  const Model model = skeleton_of({{"全ての親"},
                                   {"センター", "全ての親", {0, 0.7, 0}},
                                   {"グルーブ", "センター", {0, 0.72, 0}},
                                   {"腰", "グルーブ", {0, 1, 0}},
                                   {"下半身", "腰", {0, 1.08, 0}},
                                   {"上半身", "腰", {0, 1.1, 0}},
                                   {"上半身2", "上半身", {0, 1.3, 0}},
                                   {"首", "上半身2", {0, 1.5, 0}},
                                   {"頭", "首", {0, 1.6, 0}},
                                   {"*肩P", "上半身2", {0.05, 1.45, 0}},
                                   {"*肩", "*肩P", {0.05, 1.45, 0}},
                                   {"*肩C", "*肩", arm(0)},
                                   {"*腕", "*肩C", arm(0)},
                                   {"*腕捩", "*腕", arm(0.15F)},
                                   {"*ひじ", "*腕捩", arm(0.3F)},
                                   {"*手捩", "*ひじ", arm(0.45F)},
                                   {"*手首", "*手捩", arm(0.6F)},
                                   {"腰キャンセル*", "下半身", {0.1, 0.9, 0}},
                                   {"*足", "腰キャンセル*", {0.1, 0.9, 0}},
                                   {"*ひざ", "*足", {0.1, 0.5, 0}},
                                   {"*足首", "*ひざ", {0.1, 0.1, 0}},
                                   {"*足ＩＫ", "全ての親", {0.1, 0.1, 0}},
                                   {"*足D", "腰キャンセル*", {0.1, 0.9, 0}},
                                   {"*ひざD", "*足D", {0.1, 0.5, 0}},
                                   {"*足首D", "*ひざD", {0.1, 0.1, 0}}},
                                  "左", "右");
  pmx::Document document{.morphs = {{.name = "あ"}}};
  const Posed rest(model);
  for (const Bone& bone : model.bones) {
    document.bones.push_back(
        {bone.name, rest.position(bone.name) * vec3(1, 1, -1) / mmd_unit, bone.parent});
  }
  for (const std::string side : {"左", "右"}) {
    const auto bone = [&](const std::string& name) {
      return or_fail(find_bone(model, with_side(name, side)));
    };
    document.bones[bone("*肩C")].inheritance = Inheritance{0, bone("*肩P"), -1.0F};
    document.bones[bone("腰キャンセル*")].inheritance = Inheritance{0, bone("腰"), -1.0F};
    for (const std::string part : {"*足", "*ひざ", "*足首"}) {
      document.bones[bone(part + "D")].inheritance = Inheritance{0, bone(part), 1.0F};
    }
    const AngleBounds knee{{-pi, 0, 0}, {-0.01F, 0, 0}};
    pmx::Bone& goal = document.bones[bone("*足ＩＫ")];
    goal.ik = IkChain{0, bone("*足首"), 40, 2.0F, {{bone("*ひざ"), knee}, {bone("*足")}}};
    goal.after_physics = ik_after_physics;
  }
  return or_fail(load_pmx(document));
}

Puppet kicking() {
  return {.turns = {{"hips", about({0, 1, 0}, 50)},
                    {"spine", about({1, 0, 0}, 30)},
                    {"leftUpperArm", about({0, 0, 1}, 60)},
                    {"rightUpperLeg", about({1, 0, 0}, -80)},
                    {"rightLowerLeg", about({1, 0, 0}, 50)}},
          .step = {0.3, 0, 0.5}};
}

TEST(ClipsOnPmx, TheSkinsBonesFollowAndTheLegsIkLetsGo) {
  ScratchFolder folder;
  const auto bvh = folder.write("a.bvh", kicking().bvh());
  const ModelFile actor = or_fail(load_model(bvh));
  const Posed acted(*actor.model, actor.clips.at(0), 1.0);
  for (const bool ik_after_physics : {false, true}) {
    const ModelFile avatar = semi_standard_pmx(ik_after_physics);
    for (const auto& file : {bvh, folder.write("a.vrma", kicking().gltf("VRMC_vrm_animation"))}) {
      const Clip clip = or_fail(load_clips(file, avatar)).at(0);
      Posed posed(*avatar.model, clip, 0.5);
      sample_clip(clip, 1.0, posed.pose);  // Rules must not add to the pose before.
      apply_rules_after_physics(*avatar.model->bone_rules, posed.pose);
      model_matrices(*avatar.model, posed.pose, posed.matrices);
      for (const auto& [bone, role] : {std::pair("頭", "head"),
                                       {"左手首", "leftHand"},
                                       {"右手首", "rightHand"},
                                       {"右ひざ", "rightLowerLeg"},
                                       {"右ひざD", "rightLowerLeg"},
                                       {"右足首D", "rightFoot"},
                                       {"左足首D", "leftFoot"},
                                       {"右足ＩＫ", "rightFoot"}}) {
        EXPECT_THAT(posed.position(bone), is_near(acted.position(role), 1e-4F)) << bone;
      }
      EXPECT_NEAR(glm::distance(posed.position("センター"), posed.position("下半身")), 0.38, 1e-5);
    }
  }
}

TEST(ClipsOnPmx, AVrmasVowelOpensTheMouth) {
  const ModelFile avatar = semi_standard_pmx();
  const std::string vrma =
      kicking().gltf("VRMC_vrm_animation", R"(, "expressions": {"preset": {"aa": {"node": 17}}})");
  const Clip clip = or_fail(load_clips(ScratchFolder().write("a.vrma", vrma), avatar)).at(0);
  EXPECT_NEAR(Posed(*avatar.model, clip, 0.25).morphs.at(0), 0.25, 1e-6);
}

/// MMD's customary legs are 9.4 units long, and a plain figure's 0.8 m.
constexpr float metres_per_mmd_unit = 0.8F / 9.4F;

TEST(VmdOnOthers, FeetStayOnTheirGoalsWhileTheHipsSinkAndTurn) {
  const Model model = skeleton_of(plain_figure(0.58F, 0.15F));
  const Clip clip = or_fail(load_vmd({.bones = {{shift_jis("センター")},
                                                {shift_jis("センター"), 30, {1, -2, 0}},
                                                {shift_jis("下半身")},
                                                {shift_jis("下半身"), 30, {}, about({0, 1, 0}, 30)},
                                                {shift_jis("左足ＩＫ")}}},
                                     model))
                        .at(0);
  for (const double seconds : {0.0, 1.0 / 24, 0.25, 0.5, 1.0}) {
    const Posed posed(model, clip, seconds);
    EXPECT_THAT(posed.position("LeftFoot"), is_near(vec3(0.15, 0.1, 0), 1e-3F)) << seconds;
    EXPECT_THAT(posed.position("RightFoot"), is_near(vec3(-0.15, 0.1, 0), 1e-3F)) << seconds;
  }
  const Posed posed(model, clip, 1.0);
  EXPECT_GT(posed.position("LeftLeg").z, 0.1F);
  // The hips turn by themselves, under arms that hang as MMD's rest.
  EXPECT_THAT(direction(posed, "RightUpLeg", "LeftUpLeg"),
              is_near(about({0, 1, 0}, -30) * vec3(1, 0, 0), 1e-4F));
  EXPECT_THAT(direction(posed, "LeftArm", "LeftHand"),
              is_near(about({0, 0, 1}, -35) * vec3(1, 0, 0), 1e-4F));
}

TEST(VmdOnOthers, AGoalIsScaledToTheLegAndItsSwitchIsObeyed) {
  const Model model = skeleton_of(plain_figure(0.5F, 0.9F * metres_per_mmd_unit));
  const Clip clip = or_fail(load_vmd({.bones = {{shift_jis("左足ＩＫ"), 0, {0, 4, -3}}},
                                      .ik = {{shift_jis("左足ＩＫ"), 30, 0}}},
                                     model))
                        .at(0);
  const vec3 rest = Posed(model).position("LeftFoot");
  EXPECT_THAT(Posed(model, clip, 0.99).position("LeftFoot"),
              is_near(rest + vec3(0, 4, 3) * metres_per_mmd_unit, 1e-3F));
  EXPECT_THAT(Posed(model, clip, 1.0).position("LeftFoot"), is_near(rest, 1e-3F));
}

TEST(VmdOnOthers, AMotionMadeWithoutIkBendsTheKnees) {
  const Model model = skeleton_of(plain_figure());
  const Clip clip =
      or_fail(load_vmd({.bones = {{shift_jis("左ひざ"), 0, {}, about({1, 0, 0}, -90)}}}, model))
          .at(0);
  EXPECT_THAT(direction(Posed(model, clip), "LeftLeg", "LeftFoot"), is_near(vec3(0, 0, -1), 1e-4F));
}

TEST(VmdOnOthers, VowelsAndBlinksBecomeAVrmsExpressions) {
  ScratchFolder folder;
  const ModelFile avatar = or_fail(
      load_model(folder.write("a.gltf", Puppet{.facing = about({0, 1, 0}, 180)}.gltf(
                                            "VRM", R"(, "blendShapeMaster": {"blendShapeGroups": [
        {"presetName": "a", "binds": [{"mesh": 0, "index": 0, "weight": 50}]},
        {"presetName": "blink", "binds": [{"mesh": 0, "index": 1, "weight": 100}]}]})"))));
  const auto clips = load_clips(
      folder.write("a.vmd", vmd_bytes({.bones = {{shift_jis("全ての親"), 0, {0, 0, -9.4}}},
                                       .morphs = {{shift_jis("あ"), 0, 0},
                                                  {shift_jis("あ"), 30, 1},
                                                  {shift_jis("まばたき"), 0, 0.8F},
                                                  {shift_jis("笑い"), 0, 0.8F},
                                                  {shift_jis("困る"), 0, 1}}})),
      avatar);
  const Posed posed(*avatar.model, or_fail(clips).at(0), 0.5);
  EXPECT_THAT(posed.morphs, ::testing::ElementsAre(0.25F, 1.0F));
  EXPECT_THAT(posed.position("head"), is_near(vec3(0, 1.6, -0.8), 1e-3F));
  EXPECT_THAT(to_string(clips.diagnostics), HasSubstr("not in the model: \"困る\""));
}

TEST(RigsRoles, TwoRigsOfOneModelEachGetTheirOwnClip) {
  ScratchFolder folder;
  folder.write("a.gltf", Puppet{}.gltf("VRMC_vrm"));
  folder.write("nod.vmd", vmd_bytes({.bones = {{shift_jis("頭"), 0, {}, about({1, 0, 0}, -90)}}}));
  folder.write("plain.rig.json", R"({"version": 1, "model": "a.gltf"})");
  const auto load_with_head = [&](const std::string& bone) {
    folder.write("named.rig.json",
                 R"({"version": 1, "model": "a.gltf", "humanoid": {"head": ")" + bone + "\"}}");
    return load_input(folder.write("two.scene.json", R"({"version": 1, "characters": [
        {"rig": "plain.rig.json", "clip": "nod.vmd"}, {"rig": "named.rig.json", "clip": "nod.vmd"}]})"));
  };
  const LoadedScene scene = or_fail(load_with_head("neck"));
  const Model& model = *scene.roles[0].avatar->model_file->model;
  EXPECT_THAT(direction(Posed(model, *scene.roles[0].clip), "neck", "head"),
              is_near(vec3(0, 1, 0), 1e-4F));
  EXPECT_THAT(direction(Posed(model, *scene.roles[1].clip), "neck", "head"),
              is_near(vec3(0, 0, 1), 1e-4F));
  const Diagnostics mistakes = load_with_head("nekc").diagnostics;
  EXPECT_EQ(mistakes.size(), 1U);
  EXPECT_THAT(to_string(mistakes), HasSubstr(R"(named.rig.json:1: humanoid.head: no bone "nekc")"));
}

}  // namespace
}  // namespace flounce::testing
