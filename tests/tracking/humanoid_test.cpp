#include "assets/puppet.hpp"
#include "flounce/bone_rules.hpp"
#include "flounce/host.hpp"
#include "flounce/stage.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"
#include "tracking/figures.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;

HumanoidPoser lopsided(const ModelFile& file) {
  HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
  for (const auto& [role, rotation] : lopsided_pose()) {
    EXPECT_TRUE(poser.set_rotation(role, rotation));
  }
  return poser;
}

ModelFile file_of(const std::string& gltf) {
  return or_fail(load_model_from_memory({"puppet.gltf", std::as_bytes(std::span(gltf))}));
}

std::vector<float> face_of(HumanoidPoser& poser, const FrameInput& animation = {}) {
  const std::span weights = poser.pose(animation).morph_weights;
  return {weights.begin(), weights.end()};
}

TEST(Humanoid, EveryFigureTakesTheSamePose) {
  for (const auto& [name, bytes] : figure_files()) {
    const ModelFile file = load_figure(name);
    HumanoidPoser poser = lopsided(file);
    EXPECT_LT(worst_limb(file, poser), 0.01F) << name;
    poser.clear();
    EXPECT_GT(worst_limb(file, poser), 45.0F) << name;
  }
}

TEST(Humanoid, RealAvatarsTakeItToo) {
  for (const char* name : {"vrm/Godette.vrm", "pmx/gene/Gene_light.pmx", "pmx/uka/Uka.pmd",
                           "pmx/appearance-miku/amiku.pmx", "gltf/vroid.glb", "gltf/CesiumMan.glb",
                           "gltf/KayKit_Rogue_Hooded.glb", "fbx/ozz_arnaud.fbx"}) {
    FLOUNCE_SKIP_WITHOUT(test_data("models") / name);
    const ModelFile file = or_fail(load_model(test_data("models") / name));
    HumanoidPoser poser = lopsided(file);
    EXPECT_LT(worst_limb(file, poser), 0.05F) << name;
  }
}

TEST(Humanoid, AModelFromArraysIsPosedByItsNamesOrByRolesThatAreGiven) {
  const ModelFile source = file_of(Puppet{.arm_droop = 40.0F, .odd_axes = true}.gltf(""));
  const ModelFile named{or_fail(make_model({.bones = source.model->bones}))};
  HumanoidPoser poser = lopsided(named);
  EXPECT_LT(worst_limb(named, poser), 0.01F);

  const auto bust = or_fail(make_model({.bones = {{"a"}, {"b", 0, {{0, 1, 0}}}}}));
  EXPECT_THAT(to_string(HumanoidPoser::make(bust).diagnostics), HasSubstr("only a humanoid"));
  EXPECT_THAT(to_string(HumanoidPoser::make(bust, {{"haed", "b"}}).diagnostics),
              HasSubstr("did you mean \"head\""));
  HumanoidPoser nodder = or_fail(HumanoidPoser::make(bust, {{"head", "b"}}));
  nodder.set_rotation("neck", turn(10, {1, 0, 0}));  // It has none, so the head takes that too.
  nodder.set_rotation("head", turn(20, {1, 0, 0}));
  EXPECT_NEAR(glm::dot(nodder.pose().pose[1].rotation, turn(30, {1, 0, 0})), 1.0F, 1e-6F);
}

TEST(Humanoid, TheHipsAndTheRootMoveInTheFiguresOwnAxes) {
  for (const auto& [name, bytes] : figure_files()) {
    const ModelFile file = load_figure(name);
    HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
    const std::vector<glm::vec3> before = bone_positions(*file.model, poser.pose());
    poser.set_hips_offset({0.1F, -0.2F, 0.3F});
    poser.set_root({{1, 0, 2}, turn(30, {1, 0, 0})});
    const FrameInput frame = poser.pose({.root = {{0, 5, 0}}});
    const float front = file.faces_backward ? -1.0F : 1.0F;
    const std::vector<glm::vec3> after = bone_positions(*file.model, frame);
    for (const auto& [role, bone] : poser.roles()) {
      EXPECT_THAT(after[bone] - before[bone],
                  is_near(glm::vec3(0.1F * front, -0.2F, 0.3F * front), 1e-5F))
          << name << ' ' << role;
    }
    EXPECT_THAT(frame.root.position, is_near(glm::vec3(front, 5, 2 * front), 1e-5F));
    EXPECT_NEAR(std::abs(glm::dot(frame.root.rotation, turn(30, {front, 0, 0}))), 1.0F, 1e-6F);
  }
}

TEST(Humanoid, MmdsRulesFollowThePoseAndDoNotFightIt) {
  const ModelFile file = load_figure("mmd.pmx");
  const auto bone = [&](const char* name) { return or_fail(find_bone(*file.model, name)); };
  HumanoidPoser poser = lopsided(file);
  poser.set_expression("寄り目", 0.5F);
  const FrameInput frame = poser.pose();
  const std::vector<glm::vec3> at = bone_positions(*file.model, frame);
  EXPECT_GT(at[bone("左足首")].y, 0.2F);
  EXPECT_THAT(at[bone("左足首D")], is_near(at[bone("左足首")], 1e-5F));
  EXPECT_THAT(at[bone("左足ＩＫ")], is_near(at[bone("左足首")], 1e-5F));
  EXPECT_THAT(at[bone("上半身")], is_near(at[bone("下半身")], 1e-5F));
  EXPECT_EQ(poser.roles().at("leftEye"), bone("左目"));
  EXPECT_NEAR(glm::degrees(glm::angle(frame.pose[bone("左目")].rotation)), 10.0F, 0.01F);

  // Over an animation that has been through the rules, they do not count twice.
  const std::vector<Transform> ruled(frame.pose.begin(), frame.pose.end());
  poser.clear();
  EXPECT_THAT(bone_positions(*file.model, poser.pose({ruled}))[bone("左足首D")],
              is_near(at[bone("左足首")], 1e-5F));
}

TEST(Humanoid, NodeConstraintsRun) {
  ModelFile file = file_of(Puppet{}.gltf("VRMC_vrm"));
  Model model = *file.model;
  const auto twist = static_cast<Index>(model.bones.size());
  model.bones.push_back({"twist", file.humanoid.at("leftLowerArm")});
  BoneRules rules{
      .node_constraints = {
          {NodeConstraint::Kind::roll, twist, file.humanoid.at("leftHand"), {1, 0, 0}, 0.5F}}};
  std::ranges::transform(model.bones, std::back_inserter(rules.parents), &Bone::parent);
  model.bone_rules = std::make_shared<const BoneRules>(rules);
  file.model = std::make_shared<const Model>(model);
  HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
  poser.set_rotation("leftHand", turn(80, {1, 0, 0}));
  EXPECT_NEAR(glm::dot(poser.pose().pose[twist].rotation, turn(40, {1, 0, 0})), 1.0F, 1e-6F);
}

TEST(Humanoid, RolesThatAreNotSetKeepTheAnimation) {
  for (const auto& [name, bytes] : figure_files()) {
    const ModelFile file = load_figure(name);
    const Posed run(*file.model, or_fail(load_clips("builtin:run", file))[0], 0.2);
    const std::vector<glm::vec3> animated = bone_positions(*file.model, {run.pose});
    HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
    poser.set_rotation("leftUpperArm", turn(80, {0, 0, 1}));
    const std::vector<glm::vec3> posed = bone_positions(*file.model, poser.pose({run.pose}));
    for (const auto& [role, bone] : poser.roles()) {
      const bool is_moved = role == "leftLowerArm" || role == "leftHand";
      EXPECT_EQ(glm::distance(posed[bone], animated[bone]) > 1e-5F, is_moved) << name << role;
    }
  }
}

TEST(Humanoid, AWeightBlendsFromTheAnimation) {
  const ModelFile file = file_of(Puppet{}.gltf("VRMC_vrm"));
  HumanoidPoser poser = or_fail(HumanoidPoser::make(file));
  poser.set_rotation("head", turn(80, {0, 1, 0}), 0.25F);
  EXPECT_FALSE(poser.set_rotation("head", {NAN, 0, 0, 0}));
  EXPECT_FALSE(poser.set_rotation("Head", turn(5, {0, 1, 0})));
  EXPECT_NEAR(glm::dot(poser.pose().pose[file.humanoid.at("head")].rotation, turn(20, {0, 1, 0})),
              1.0F, 1e-6F);
}

TEST(Humanoid, ExpressionsGoByEitherVersionsNamesInAnyCase) {
  for (const auto& [name, bytes] : figure_files()) {
    for (const auto& [mouth, eye] : {std::pair("aa", "blinkLeft"), {"A", "Blink_L"}}) {
      HumanoidPoser poser = or_fail(HumanoidPoser::make(load_figure(name)));
      EXPECT_TRUE(poser.set_expression(mouth, 0.25F));
      EXPECT_TRUE(poser.set_expression(eye, 7.0F));
      EXPECT_TRUE(poser.set_expression("Sorrow", 1.0F));
      EXPECT_FALSE(poser.set_expression("smirk", 1.0F));
      EXPECT_FALSE(poser.set_expression(mouth, NAN));
      std::vector<float> face = face_of(poser);
      face.resize(2);
      EXPECT_THAT(face, ElementsAre(0.25F, 1.0F)) << name;
    }
  }
}

TEST(Humanoid, ExpressionsOverrideOthersAndLeaveOtherMorphsToTheAnimation) {
  HumanoidPoser vrm = or_fail(HumanoidPoser::make(load_figure("new.vrm")));
  const std::vector animated{0.3F, 0.4F};
  vrm.set_expression("blinkLeft", 0.9F);
  vrm.set_expression("stare", 0.4F);  // It is binary, and blocks blinking.
  EXPECT_THAT(face_of(vrm, {.morph_weights = animated}), ElementsAre(0.3F, 0.9F));
  vrm.set_expression("stare", 0.6F);
  EXPECT_THAT(face_of(vrm, {.morph_weights = animated}), ElementsAre(0.3F, 0.0F));

  // MMD's smile shuts the eyes, so a blink adds only what is left.
  HumanoidPoser mmd = or_fail(HumanoidPoser::make(load_figure("mmd.pmx")));
  mmd.set_expression("happy", 0.75F);
  mmd.set_expression("blink", 1.0F);
  EXPECT_THAT(face_of(mmd), ElementsAre(0, 0, 0.25F, 0.75F, 0.75F, 0));
}

TEST(Humanoid, ArkitsMorphsAreFoundUnderAnExportersNamesAndStandInForPresets) {
  Model model{.bones = file_of(Puppet{}.gltf("")).model->bones,
              .morphs = {{"Face.JawOpen"}, {"Teeth.JawOpen"}, {"eyeBlinkLeft"}, {"eyeBlinkRight"}}};
  HumanoidPoser poser = or_fail(HumanoidPoser::make(or_fail(make_model(model))));
  poser.set_expression("jawOpen", 0.5F);
  poser.set_expression("Blink", 0.25F);
  EXPECT_THAT(face_of(poser), ElementsAre(0.5F, 0.5F, 0.25F, 0.25F));
}

TEST(Humanoid, TwoWinksAreABlinkWhicheverTheModelHas) {
  ModelFile file = load_figure("new.vrm");
  HumanoidPoser blinker = or_fail(HumanoidPoser::make(
      or_fail(make_model({.bones = file.model->bones, .morphs = {{"Blink"}, {"grin"}}})),
      {{"head", "head"}}));
  blinker.set_expression("Blink_L", 0.75F);
  blinker.set_expression("Blink_R", 0.5F);
  EXPECT_THAT(face_of(blinker), ElementsAre(0.5F, 0.0F));

  file.expressions = {{"blink", {}}, {"blinkLeft", {{{0, 1.0F}}}}, {"blinkRight", {{{1, 1.0F}}}}};
  HumanoidPoser winker = or_fail(HumanoidPoser::make(file));
  winker.set_expression("Blink", 0.5F);
  EXPECT_THAT(face_of(winker), ElementsAre(0.5F, 0.5F));
}

TEST(Humanoid, PosingNeverAllocates) {
  HumanoidPoser poser = lopsided(load_figure("mmd.pmx"));
  const std::size_t before = allocation_count();
  poser.set_rotation("rightMiddleIntermediate", turn(10, {0, 0, 1}));
  poser.set_expression("an expression that is not there", 1.0F);
  poser.set_expression("Joy", 1.0F);
  std::ignore = poser.pose();
  EXPECT_EQ(allocation_count(), before);
}

TEST(Puppeteer, PosesARoleFromWhereTheSceneHasItAndAtItsScale) {
  ScratchFolder folder;
  folder.write("new.vrm", figure_files().at("new.vrm"));
  Stage stage(or_fail(load_input(folder.write("a.scene.json", R"({"version": 1, "characters": [
      {"model": "new.vrm", "scale": 2,
       "motion": {"keys": [{"time": 0, "position": [10, 0, 0], "rotation": [0, 90, 0]}]}}]})"))));
  HumanoidPoser poser = or_fail(HumanoidPoser::make(load_figure("new.vrm")));
  poser.set_root({{0, 0, 1}});
  poser.set_expression("aa", 0.5F);
  stage.set_puppeteer(0, [&](const FrameInput& animation) { return poser.pose(animation); });
  stage.advance_to(0.1);
  EXPECT_THAT(stage.characters()[0].root().position, is_near(glm::vec3(12, 0, 0), 1e-5F));
  EXPECT_THAT(stage.input(0).morph_weights[0], FloatNear(0.5F, 1e-6F));
  stage.set_puppeteer(0, {});
  stage.advance_to(0.2);
  EXPECT_THAT(stage.characters()[0].root().position, is_near(glm::vec3(10, 0, 0), 1e-5F));
  EXPECT_EQ(stage.input(0).morph_weights[0], 0.0F);
}

}  // namespace
}  // namespace flounce::testing
