#include "flounce/rig_file.hpp"
#include "mmd_files.hpp"
#include "support/allocations.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The file with exact joints, so that its limits and springs can be read from where it rests.
ModelFile load_exact(const pmx::Document& document) {
  ModelFile file = or_fail(load_pmx(document));
  for (Constraint& joint : file.embedded_rig.constraints) {
    joint.linear.compliance = joint.angular.compliance = {};
  }
  return file;
}

/// Where the pendulum's tip comes to rest from its pivot, under a pull; both as MMD has them.
glm::vec3 tip_at_rest(const pmx::Document& document, const glm::vec3& pull) {
  ModelFile file = load_exact(document);
  const glm::vec3 to_metres = glm::vec3(1, 1, -1) * mmd_unit;
  file.embedded_rig.settings.gravity = pull * to_metres;
  Player player(*file.model, file.embedded_rig);
  player.play(6.0);
  return glm::vec3(player.position("tip")) / to_metres - glm::vec3(0, 10, 0);
}

glm::vec3 hanging_turned(float angle, const glm::vec3& axis) {
  return glm::angleAxis(angle, axis) * glm::vec3(0, -4, 0);
}

TEST(PmxPhysics, BodiesKeepTheirPlacesShapesAndModes) {
  pmx::Document document = pendulum_pmx();
  document.bodies[0].shape = pmx::BodyShape::box;
  document.bodies[0].size = {1, 2, 3};
  document.bodies[1].shape = pmx::BodyShape::capsule;
  document.bodies[1].size = {1, 2, 0};
  document.bodies[1].position = {1, 6, 2};
  document.bodies[1].mode = pmx::BodyMode::turns_bone;
  for (const glm::vec3& angles : {glm::vec3(0.3, 0.7, -1.1), glm::vec3(0.4, pi / 2, 0)}) {
    document.bodies[1].angles = angles;
    const Rig rig = or_fail(load_pmx(document)).embedded_rig;
    const Body& ball = rig.bodies.at(1);
    EXPECT_EQ(rig.settings.gravity, glm::vec3(0, -7.84, 0));
    EXPECT_EQ(rig.bodies[0].mass, 0);
    EXPECT_EQ(rig.bodies[0].shape.size, glm::vec3(0.16, 0.32, 0.48));
    EXPECT_EQ(ball.shape, (Shape{.type = ShapeType::capsule, .radius = 0.08F, .height = 0.16F}));
    EXPECT_EQ(ball.offset.position, glm::vec3(0.08, -0.32, -0.16));
    EXPECT_EQ(ball.mass, 2);
    EXPECT_FALSE(ball.apply_linear);
    const glm::vec3 mirror(1, 1, -1);
    const glm::quat in_file = glm::angleAxis(angles.y, glm::vec3(0, 1, 0)) *
                              glm::angleAxis(angles.x, glm::vec3(1, 0, 0)) *
                              glm::angleAxis(angles.z, glm::vec3(0, 0, 1));
    for (const glm::vec3& point : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)}) {
      EXPECT_THAT(to_quaternion(ball.offset.rotation) * point,
                  is_near(in_file * point * mirror, 2e-5));
    }
  }
}

TEST(PmxPhysics, AnglesThatAreNotNumbersAreReadAsNanoemReadsThem) {
  pmx::Document document = pendulum_pmx();
  document.bodies[0].angles = {pi / 2, pi, pi};
  const Rig expected = or_fail(load_pmx(document)).embedded_rig;
  document.bodies[0].angles = glm::vec3(NAN);
  EXPECT_EQ(or_fail(load_pmx(document)).embedded_rig, expected);
}

TEST(PmxPhysics, MasksBecomeGroups) {
  pmx::Document document = pendulum_pmx();
  document.bodies[0].mask = 0xFFFF;
  document.bodies[1].group = 15;
  document.bodies[1].mask = 0x00FF;
  const Rig rig = or_fail(load_pmx(document)).embedded_rig;
  EXPECT_EQ(rig.bodies[1].group, "group16");
  EXPECT_EQ(rig.bodies[0].collides_with, std::nullopt);
  EXPECT_THAT(rig.bodies[1].collides_with, ::testing::Optional(ElementsAre("group1")));
  EXPECT_TRUE(rig.constraints.at(0).collide_connected);
}

// Bullet's six-axis joint and its hinge bound the opposite of the angle that `b` turns by.
TEST(PmxPhysics, AngularLimitsStopWhereBulletsDo) {
  pmx::Document document = pendulum_pmx();
  pmx::Joint& joint = document.joints[0];
  joint.angular_lower = {-0.6F, 0, -0.4F};
  joint.angular_upper = {0.1F, 0, 0.2F};
  EXPECT_THAT(tip_at_rest(document, {0, -50, -98}), is_near(hanging_turned(0.6F, {1, 0, 0}), 0.02));
  EXPECT_THAT(tip_at_rest(document, {0, -50, 98}), is_near(hanging_turned(-0.1F, {1, 0, 0}), 0.02));
  EXPECT_THAT(tip_at_rest(document, {98, -50, 0}), is_near(hanging_turned(0.4F, {0, 0, 1}), 0.02));
  joint.kind = pmx::JointKind::hinge;
  EXPECT_THAT(tip_at_rest(document, {98, -50, 50}), is_near(hanging_turned(0.6F, {0, 0, 1}), 0.02));
  joint.kind = pmx::JointKind::slider;
  EXPECT_THAT(tip_at_rest(document, {0, -50, -98}), is_near(hanging_turned(0.1F, {1, 0, 0}), 0.02));
}

TEST(PmxPhysics, BallsConesAndSlidersMoveAsTheyMay) {
  pmx::Document document = pendulum_pmx();
  pmx::Joint& joint = document.joints[0];
  joint.linear_lower = {-1, 0, -3};
  joint.linear_upper = {2, 0, 0.5F};
  EXPECT_THAT(tip_at_rest(document, {98, 0, 98}), is_near(glm::vec3(2, -4, 0.5), 0.02));
  joint.kind = pmx::JointKind::slider;
  EXPECT_THAT(tip_at_rest(document, {-98, 0, 98}), is_near(glm::vec3(-1, -4, 0), 0.02));
  joint.kind = pmx::JointKind::ball;
  EXPECT_THAT(tip_at_rest(document, {60, -30, 60}), is_near(glm::vec3(8, -4, 8) / 3.0F, 0.02));
  joint.kind = pmx::JointKind::cone_twist;
  joint.angles = {0, 0, -pi / 2};  // X along the arm.
  joint.angular_lower = {0, 0.2F, 0.5F};
  EXPECT_THAT(tip_at_rest(document, {98, 0, 0}), is_near(hanging_turned(0.5F, {0, 0, 1}), 0.02));
}

TEST(PmxPhysics, SpringsHoldTheSameLoadAsInTheFilesUnits) {
  pmx::Document document = pendulum_pmx();
  pmx::Joint& joint = document.joints[0];
  joint.linear_lower.y = joint.angular_lower.z = 1;  // Free.
  joint.linear_spring = glm::vec3(400);
  joint.angular_spring = glm::vec3(800);
  EXPECT_NEAR(tip_at_rest(document, {0, -98, 0}).y, -4 - 2 * 98 / 400.0, 0.005);
  joint.linear_lower.y = 0;
  const float angle = std::asin(tip_at_rest(document, {30, 0, 0}).x / 4);
  EXPECT_NEAR(800 * angle, 2 * 30 * 4 * std::cos(angle), 2);
}

TEST(PmxPhysics, AHingesMotorTurnsItAndWhatIsLostIsNamed) {
  pmx::Document document = pendulum_pmx();
  pmx::Joint& joint = document.joints[0];
  joint.kind = pmx::JointKind::hinge;
  joint.angular_lower.x = -1;
  joint.angular_upper.x = 0.5F;
  joint.angular_spring = {1, 2, 100};
  EXPECT_THAT(tip_at_rest(document, {0, -98, 0}), is_near(hanging_turned(-0.5F, {0, 0, 1}), 0.02));
  joint.kind = pmx::JointKind::cone_twist;
  joint.linear_lower.z = 1;
  EXPECT_THAT(to_string(or_fail(load_pmx(document)).import_warnings),
              HasSubstr("joints[0]: warning: \"joint\" loses its motor"));
}

TEST(PmxPhysics, AnotherScaleGivesTheSameAngles) {
  pmx::Document document = pendulum_pmx();
  document.bodies[1].position.x = 3;
  document.joints[0].angular_lower.z = 1;
  document.joints[0].angular_spring.z = 500;
  const ModelFile usual = or_fail(load_pmx(document));
  const ModelFile large = or_fail(load_pmx(document, {}, {.model_scale = 0.2F}));
  Player first(*usual.model, usual.embedded_rig);
  Player second(*large.model, large.embedded_rig);
  first.play(0.5);
  second.play(0.5);
  EXPECT_GT(angle_between(first.local("arm").rotation, no_rotation), 10);
  EXPECT_LT(pose_difference(first, second), 0.05);
}

TEST(PmxPhysics, HugeMassesAreDividedWithTheirSprings) {
  pmx::Document document = pendulum_pmx();
  document.bodies[1].mass = 1e12F;
  document.joints[0].linear_lower.y = 1;
  document.joints[0].linear_spring.y = 2e14F;
  EXPECT_NEAR(tip_at_rest(document, {0, -98, 0}).y, -4 - 98 / 200.0, 0.005);
  EXPECT_THAT(to_string(or_fail(load_pmx(document)).import_warnings),
              HasSubstr("divided by 1e+08"));
}

TEST(PmxPhysics, OddPartsStillGiveARigThatSavesWhole) {
  pmx::Document document = pendulum_pmx();
  const pmx::Body ball = document.bodies[1];
  document.bodies.resize(6, ball);
  document.bodies[3].bone = 9;
  document.bodies[4].position.x = NAN;
  document.bodies[5] = {.bone = no_index, .shape = pmx::BodyShape::box};
  document.joints.insert(document.joints.end(), {{.name = "joint", .a = 0, .b = 2},
                                                 {.name = "to the lost", .a = 0, .b = 3},
                                                 {.name = "to none", .a = 0},
                                                 {.name = "to itself", .a = 1, .b = 1}});
  const ModelFile file = or_fail(load_pmx(document));
  const Rig& rig = file.embedded_rig;
  ASSERT_EQ(rig.bodies.size(), 4U);
  EXPECT_EQ(rig.bodies[2].name, "ball 2");
  EXPECT_FALSE(rig.bodies[1].apply_angular) << "the last body on a bone moves it";
  EXPECT_EQ(rig.bodies[3].bone, "root");
  EXPECT_EQ(rig.constraints.at(1).name, "joint 2");
  EXPECT_EQ(file.import_warnings.size(), 5U) << to_string(file.import_warnings);
  EXPECT_TRUE(compile(rig, file.model));
  EXPECT_EQ(or_fail(parse_rig(to_json(rig))).rig, rig);
}

TEST(PmxPhysics, OnlyBonesFlaggedAfterPhysicsFollowIt) {
  pmx::Document document = pendulum_pmx();
  document.joints[0].angular_lower.z = -0.6F;
  const Inheritance half{.source = 1, .rotation_share = 0.5F};
  document.bones.insert(
      document.bones.end(),
      {{.name = "early", .inheritance = half},
       {.name = "late", .after_physics = true, .inheritance = half},
       {.name = "pointer", .position = {0, 10, 0}},
       {.name = "pointer tip", .position = {0, 6, 0}, .parent = 5},
       {"aim", {0, 6, 0}, 1, 0, true, {}, IkChain{.end = 6, .iterations = 4, .links = {{5}}}}});
  ModelFile file = load_exact(document);
  file.embedded_rig.settings.gravity = {10, 0, 0};
  Player player(*file.model, file.embedded_rig);
  player.play(3.0);
  EXPECT_EQ(player.local("early").rotation, no_rotation);
  EXPECT_LT(angle_between(player.local("late").rotation, glm::quat(glm::vec3(0, 0, 0.3))), 0.1);
  EXPECT_THAT(player.position("pointer tip"), is_near(player.position("tip"), 1e-4));
  const auto before = allocation_count();
  player.update(0.02);
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace flounce::testing
