#include <glm/gtc/quaternion.hpp>

#include "flounce/measurements.hpp"
#include "flounce/trace.hpp"
#include "stage/swing_folder.hpp"

namespace flounce::testing {
namespace {

glm::dvec3 ball(const Stage& stage, Index character = 0) {
  const Character& running = stage.characters()[character];
  return running.body_state(running.blueprint().find(PartKind::body, "ball").value_or(0))
      .transform.position;
}

float top_height(const Stage& stage) {
  return stage.input(0)
      .pose[*find_bone(stage.characters()[0].blueprint().model(), "Top")]
      .position.y;
}

TEST(Motion, RunsStraightBetweenKeysAndHoldsAtTheEnds) {
  const Motion motion{{{1.0, {2, 0, 0}}, {3.0, {6, 0, 0}, glm::vec3(0, 80, 0), glm::vec3(3.0F)}}};
  EXPECT_EQ(sample_motion(motion, 0.0).transform.position.x, 2.0);
  EXPECT_EQ(sample_motion(motion, 9.0).transform.position.x, 6.0);
  const MotionSample quarter = sample_motion(motion, 1.5);
  EXPECT_DOUBLE_EQ(quarter.transform.position.x, 3.0);
  EXPECT_NEAR(glm::degrees(glm::angle(quarter.transform.rotation)), 20.0F, 1e-3F);
  EXPECT_EQ(quarter.scale, glm::vec3(1.5F));
}

TEST(Motion, TeleportsOnceOnTheFrameOfItsKeyHoweverItWasRounded) {
  for (const double time : {2.0 / 3.0, 0.666667, 0.666666}) {
    const Motion motion{{{}, {.time = time, .position = {9, 0, 0}, .teleport = Teleport::reset}}};
    for (int frame = 1; frame < 60; ++frame) {
      EXPECT_EQ(sample_motion(motion, frame / 60.0).transform.position.x, frame < 40 ? 0.0 : 9.0);
      EXPECT_EQ(teleport_between(motion, (frame - 1) / 60.0, frame / 60.0).has_value(),
                frame == 40);
    }
  }
}

TEST(Stage, StartsAtRestOrAfterItsWarmUp) {
  SwingFolder folder;
  EXPECT_LT(glm::distance(ball(folder.stage("")), {0.5, 1, 0}), 1e-5);
  EXPECT_LT(glm::distance(ball(folder.stage(R"("warmUp": 10)")), {0, 0.5, 0}), 1e-3);
}

TEST(Stage, RunsTheWholeOfTheLongestWarmUpAtAnyScale) {
  SwingFolder folder;
  Rig rig = folder.stage("").scene().roles[0].avatar->rig_file.rig;
  rig.settings = {.step_rate = 20.0F, .scaling = Scaling::physical};
  folder.write("swing.rig.json", to_json(rig));
  const auto steps_with = [&](const std::string& scale) {
    return folder.stage(R"("warmUp": 600, "scale": )" + scale).characters()[0].counters().steps;
  };
  EXPECT_EQ(steps_with("1"), 600 * 20);
  EXPECT_EQ(steps_with("0.25"), 600 * 20 * 2);  // Its time runs 1/√scale as fast.
}

TEST(Stage, AppliesScales) {
  SwingFolder folder;
  const Stage stage = folder.stage(
      R"("scale": 2, "boneScales": {"Arm": 0.5}, "motion": {"keys": [{"time": 0, "scale": 3}]})");
  EXPECT_LT(glm::distance(ball(stage), {1.5, 6, 0}), 1e-4);
}

TEST(Stage, LoopsItsClipAndStartsANewOneFromTheTop) {
  SwingFolder folder;
  Stage stage = folder.stage(R"("clip": "rise")");
  play_to(stage, 75);
  EXPECT_NEAR(top_height(stage), 1.25F, 1e-5F);
  stage.set_clip(0, stage.scene().roles[0].clip);
  play_to(stage, 105);
  EXPECT_NEAR(top_height(stage), 1.5F, 1e-5F);
}

TEST(Stage, RestsTheBallOnTheGroundOrAProp) {
  SwingFolder folder;
  for (
      const char* support :
      {R"("environment": {"ground": 0.7})",
       R"("props": [{"shape": {"type": "box", "size": [4, 1, 4]}, "motion": {"keys": [{"time": 0, "position": [0, 0.2, 0]}]}}])"}) {
    Stage stage = folder.stage("", support);
    play_to(stage, 180);
    EXPECT_NEAR(ball(stage).y, 0.7 + 0.1, 1e-3);
  }
}

TEST(Stage, TeleportsWithoutDisturbingTheSwing) {
  SwingFolder folder;
  Stage still = folder.stage("");
  Stage jumping = folder.stage(
      R"("motion": {"keys": [{"time": 0}, {"time": 0.2, "position": [0.3, 0, 0], "teleport": "keep"}]})");
  play_to(still, 30);
  play_to(jumping, 30);
  EXPECT_LT(glm::distance(ball(jumping) - glm::dvec3(0.3, 0, 0), ball(still)), 1e-3);
}

TEST(Stage, PutsCopiesOnAGrid) {
  SwingFolder folder;
  const Stage stage = folder.stage(R"("copies": 3)");
  ASSERT_EQ(stage.characters().size(), 3);
  EXPECT_EQ(stage.input(0).root.position, glm::dvec3(0.0));
  EXPECT_EQ(stage.input(1).root.position, glm::dvec3(1.5, 0, 0));
  EXPECT_EQ(stage.input(2).root.position, glm::dvec3(0, 0, 1.5));
}

TEST(Stage, RepeatsItselfExactlyAfterAReset) {
  SwingFolder folder;
  Stage stage = folder.stage(
      R"("clip": "rise", "warmUp": 0.1, "motion": {"keys": [{"time": 0}, {"time": 1, "scale": 2}]})");
  play_to(stage, 40);
  const std::string first = TraceWriter(stage).line({.bodies = true});
  stage.reset();
  play_to(stage, 40);
  EXPECT_EQ(TraceWriter(stage).line({.bodies = true}), first);
}

TEST(Stage, HoldsWhilePaused) {
  SwingFolder folder;
  Stage stage = folder.stage("");
  play_to(stage, 10);
  const glm::dvec3 before = ball(stage);
  stage.set_paused(true);
  play_to(stage, 20);
  EXPECT_EQ(stage.time(), 10 / 60.0);
  EXPECT_EQ(ball(stage), before);
}

TEST(Stage, TakesANewRigAndAHeldRoot) {
  SwingFolder folder;
  Stage stage = folder.stage("");
  Rig rig = stage.scene().roles[0].avatar->rig_file.rig;
  rig.settings.gravity = {10, 0, 0};
  EXPECT_TRUE(stage.set_rig(0, rig).empty());
  rig.bodies[0].bone = "Gone";
  EXPECT_TRUE(stage.set_rig(0, rig).has_errors());
  stage.set_root(0, WorldTransform{{5, 0, 0}});
  play_to(stage, 600);
  EXPECT_LT(glm::distance(ball(stage), {5.5, 1, 0}), 1e-3);
}

TEST(Meter, MeasuresTravelContactsAndGaps) {
  SwingFolder folder;
  Stage stage = folder.stage("", R"("environment": {"ground": 0.6})");
  stage.characters()[0].set_detail({.may_sleep = false});
  play_to(stage, 180);
  Meter meter(stage);
  for (int frame = 181; frame <= 190; ++frame) {
    play_to(stage, frame);
    meter.observe();
  }
  const RoleMeasurements role = meter.result().roles.at(0);
  ASSERT_EQ(role.parts.size(), 1);
  // The ball rests 0.3 m down on its 0.5 m arm, and so 0.1 m in.
  EXPECT_NEAR(role.parts[0].travel, std::hypot(0.3, 0.1), 2e-3);
  EXPECT_EQ(role.parts[0].contact_frames, 10);
  EXPECT_EQ(role.worst_joint, "top-ball");
  EXPECT_LT(role.worst_joint_gap, 1e-3);
  EXPECT_EQ(role.steps, 380);
}

}  // namespace
}  // namespace flounce::testing
