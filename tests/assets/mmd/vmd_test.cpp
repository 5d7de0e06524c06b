#include <set>

#include "mmd_files.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Model model_of(const pmx::Document& document) { return *or_fail(load_pmx(document)).model; }

Clip clip_of(const Vmd& motion, const Model& model) {
  return or_fail(load_vmd(motion, model)).at(0);
}

/// A straight leg of two bones of 5 units, whose knee bends as MMD's do.
pmx::Document leg_pmx() {
  const AngleBounds knee{{-pi, 0, 0}, {-0.01F, 0, 0}};
  return {.bones = {{"hip", {0, 10, 0}},
                    {"knee", {0, 5, 0}, 0},
                    {"ankle", {0, 0, 0}, 1},
                    {.name = "goal", .ik = IkChain{0, 2, 40, 2.0F, {{1, knee}, {0}}}}}};
}

TEST(Vmd, KeysInAnyOrderMoveBonesFromRestAndBlendMorphs) {
  pmx::Document document = triangle_pmx();
  document.morphs = {{.name = "あ"}};
  const Model model = model_of(document);
  const std::string centre = "\x83\x5A\x83\x93\x83\x5E\x81\x5B";
  const glm::quat bow = glm::angleAxis(-pi / 2, glm::vec3(1, 0, 0));  // Takes +Y to -Z, its front.
  const Clip clip = clip_of({.bones = {{centre, 60, {9, 9, 9}},
                                       {centre, 0, {}, glm::quat(0, 0, 0, 0)},
                                       {centre, 60, {1, 2, 3}, bow}},
                             .morphs = {{"\x82\xA0", 40, 1}, {"\x82\xA0", 20, 0}}},
                            model);
  EXPECT_EQ(clip.name, "motion");
  EXPECT_EQ(clip.duration, 2.0);
  EXPECT_THAT(Posed(model, clip, 0).position("先"), is_near(glm::vec3(0, 6, -2) * mmd_unit, 1e-6));
  EXPECT_THAT(Posed(model, clip, 2).position("先"), is_near(glm::vec3(1, 3, 0) * mmd_unit, 1e-6));
  EXPECT_NEAR(Posed(model, clip, 1).morphs.at(0), 0.5, 1e-6);
}

TEST(Vmd, EachAxisAndTheRotationHaveTheirOwnEasing) {
  const Model model = model_of({.bones = {{"bone"}}});
  const std::array<glm::ivec4, 4> curves{
      {{127, 0, 127, 0}, {10, 100, 30, 127}, {64, 0, 64, 127}, {90, 10, 100, 60}}};
  const glm::quat turn = glm::angleAxis(1.0F, glm::vec3(0, 0, 1));
  const Clip clip = clip_of({.bones = {{"bone"}, {"bone", 30, {1, 1, -1}, turn, curves}}}, model);
  for (int channel = 0; channel < 4; ++channel) {
    for (const double t : {0.2, 0.5, 0.7}) {
      const glm::dvec4 inner = glm::dvec4(curves.at(channel)) / 127.0;
      const auto bezier = [&](double first, double second) {
        return 3 * (1 - t) * (1 - t) * t * first + 3 * (1 - t) * t * t * second + t * t * t;
      };
      const Transform bone = Posed(model, clip, bezier(inner[0], inner[2])).pose[0];
      const glm::vec4 shares(bone.position / mmd_unit, to_rotation_vector(bone.rotation).z);
      EXPECT_NEAR(shares[channel], bezier(inner[1], inner[3]), 1e-4) << channel;
    }
  }
}

TEST(Vmd, ANameIsCutAtFifteenBytesEvenThroughACharacter) {
  const Model model =
      model_of({.bones = {{"あああああああ"}, {"ああああああああ"}, {"いいいいいいいい"}}});
  const auto repeated = [](const std::string& letter, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) {
      text += letter;
    }
    return text;
  };
  const Result<std::vector<Clip>> clips =
      load_vmd({.bones = {{repeated("\x82\xA0", 7), 0, {1, 0, 0}},
                          {repeated("\x82\xA0", 8), 0, {2, 0, 0}},
                          {repeated("\x82\xA2", 7), 0, {3, 0, 0}},
                          {"\x82\xA4", 0, {4, 0, 0}},
                          {"unused"}}},
               model);
  const Posed posed(model, clips->at(0));
  for (int bone = 0; bone < 3; ++bone) {
    EXPECT_NEAR(posed.pose[bone].position.x, (bone + 1) * 0.08, 1e-6);
  }
  EXPECT_THAT(clips.diagnostics[0].message, ::testing::EndsWith("not in the model: \"う\""));
}

TEST(Vmd, IkBendsAKneeForwardToReachItsGoalWhileItIsOn) {
  const Model model = model_of(leg_pmx());
  const Clip clip =
      clip_of({.bones = {{"goal", 0, {0, 4, 0}}}, .ik = {{"goal", 30, 0}, {"goal", 60, 1}}}, model);
  for (const double seconds : {0.0, 0.99, 2.0}) {
    const Posed posed(model, clip, seconds);
    EXPECT_THAT(posed.position("ankle"), is_near(glm::vec3(0, 4, 0) * mmd_unit, 1e-3));
    EXPECT_THAT(posed.position("knee"), is_near(glm::vec3(0, 7, 4) * mmd_unit, 1e-3));  // 3, 4, 5.
  }
  EXPECT_THAT(Posed(model, clip, 1.0).position("ankle"), is_near(glm::vec3(0), 1e-6));
}

TEST(Vmd, IkReachesAllAroundAndKeepsItsLimits) {
  pmx::Document document = leg_pmx();
  const Model model = model_of(document);
  for (const glm::vec3& goal : {glm::vec3(3, 2, -4), glm::vec3(-2, 5, 5), glm::vec3(0, 1, -1)}) {
    const Posed posed(model, clip_of({.bones = {{"goal", 0, goal}}}, model));
    EXPECT_THAT(posed.position("ankle"), is_near(posed.position("goal"), 2e-3));
    EXPECT_NEAR(std::hypot(posed.pose[1].rotation.y, posed.pose[1].rotation.z), 0, 1e-6);
  }
  document.bones[3].ik =
      IkChain{0, 2, 40, 2.0F, {{1, AngleBounds{{-0.5F, 0, 0}, {-0.01F, 0, 0}}}, {0}}};
  const Model stiff = model_of(document);
  const Posed posed(stiff, clip_of({.bones = {{"goal", 0, {0, 4, 0}}}}, stiff));
  EXPECT_NEAR(to_rotation_vector(posed.pose[1].rotation).x, 0.5, 1e-4);
}

TEST(Vmd, BonesInheritInTheOrderOfTheirLayersAndDoNotDrift) {
  const Model model =
      model_of({.bones = {{"last", {}, no_index, 1, false, Inheritance{0, 2, -2.0F}},
                          {"source", {1, 1, 1}, 4},
                          {.name = "half", .inheritance = Inheritance{0, 1, 0.5F, 0.5F}},
                          {.name = "global", .inheritance = Inheritance{0, 1, 1.0F, 0.0F, true}},
                          {"parent"}}});
  const glm::quat turn = glm::angleAxis(0.8F, glm::vec3(0, 0, 1));
  const Clip clip =
      clip_of({.bones = {{"source", 0, {2, 0, 0}, turn}, {"parent", 0, {}, turn}}}, model);
  Posed posed(model, clip);
  sample_clip(clip, 0.0, posed.pose);
  const auto angle_of = [&](std::string_view bone) {
    return to_rotation_vector(posed.pose[or_fail(find_bone(model, bone))].rotation).z;
  };
  EXPECT_NEAR(angle_of("half"), 0.4, 1e-5);
  EXPECT_NEAR(angle_of("last"), -0.8, 1e-5);
  EXPECT_NEAR(angle_of("global"), 1.6, 1e-5);
  EXPECT_THAT(posed.position("half"), is_near(glm::vec3(mmd_unit, 0, 0), 1e-6));
}

TEST(Vmd, AMorphMovesItsBones) {
  const Model model = model_of({.bones = {{"bone"}},
                                .morphs = {{.name = "shift", .bones = {{0, {0, 0, 4}}}},
                                           {.name = "group", .members = {{0, 0.5F}}}}});
  const Posed posed(model, clip_of({.morphs = {{"group", 0, 0.5F}}}, model));
  EXPECT_THAT(posed.position("bone"), is_near(glm::vec3(0, 0, -mmd_unit), 1e-6));
}

TEST(Vmd, CutInItsKeysItIsRefusedAndLaterItWarnsBothWithThePlace) {
  const Model model = model_of(leg_pmx());
  const std::string whole =
      vmd_bytes({.bones = {{"hip"}}, .morphs = {{"smile"}}, .ik = {{"goal"}}});
  std::set<std::size_t> list_ends;
  std::size_t end = 50;
  for (const std::size_t key_size : {111, 23, 61, 28, 9, 30}) {
    list_ends.insert(end += 4 + key_size);
  }
  ASSERT_EQ(end, whole.size());
  const std::size_t keys_end = *std::next(list_ends.begin());
  ScratchFolder folder;
  for (std::size_t size = 1; size <= whole.size(); ++size) {
    const auto clips = load_clips(folder.write("cut.vmd", whole.substr(0, size)), model);
    ASSERT_EQ(static_cast<bool>(clips), list_ends.contains(size) || size > keys_end) << size;
    if (!list_ends.contains(size)) {
      ASSERT_THAT(to_string(clips.diagnostics),
                  AllOf(HasSubstr("at byte"), HasSubstr("cut short")));
    }
  }
}

TEST(Vmd, PaddingAfterAListIsPassedOver) {
  const std::string bones = vmd_bytes({.bones = {{"hip"}}}).substr(0, 50 + 4 + 111);
  const auto clips =
      load_clips(ScratchFolder().write("a.vmd", bones + std::string(2, 0)), model_of(leg_pmx()));
  ASSERT_TRUE(clips);
  EXPECT_EQ(to_string(clips.diagnostics), "");
}

TEST(Vmd, AKeyThatIsNotFiniteCostsOnlyItself) {
  const Model model = model_of({.bones = {{"bone"}}});
  const auto clips = load_vmd({.bones = {{"bone"},
                                         {"bone", 15, {NAN, 0, 0}},
                                         {"bone", 30, {2, 0, 0}},
                                         {"other", 0, {}, glm::quat(NAN, 0, 0, 0)}}},
                              model);
  EXPECT_THAT(to_string(clips.diagnostics),
              AllOf(HasSubstr("bone keys[1]"), HasSubstr("not finite")));
  EXPECT_NEAR(Posed(model, or_fail(clips).at(0), 0.5).position("bone").x, mmd_unit, 1e-6);
}

TEST(Vmd, AnIkSwitchGoesByFifteenBytesOfItsName) {
  pmx::Document document = leg_pmx();
  document.bones[3].name = "a goal whose name is long";
  const Model model = model_of(document);
  for (const char* name : {"a goal whose na", "a goal whose name is"}) {
    const Clip clip =
        clip_of({.bones = {{"a goal whose na", 0, {0, 4, 0}}}, .ik = {{name}}}, model);
    EXPECT_THAT(Posed(model, clip).position("ankle"), is_near(glm::vec3(0), 1e-6)) << name;
  }
}

TEST(Vmd, TheWrongFileIsToldApart) {
  const Model model = model_of(leg_pmx());
  const auto error_of = [&](const Vmd& motion) {
    return to_string(load_vmd(motion, model).diagnostics);
  };
  EXPECT_THAT(error_of({}), HasSubstr("a camera's motion"));
  EXPECT_THAT(error_of({.bones = {{"tail", 0, {1, 0, 0}}}}), HasSubstr("none of its bones"));
  EXPECT_THAT(to_string(load_model(ScratchFolder().write("a.vmd", vmd_bytes({}))).diagnostics),
              HasSubstr("give it as the clip of a model"));
}

}  // namespace
}  // namespace flounce::testing
