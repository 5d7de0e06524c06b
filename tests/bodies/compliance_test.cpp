// Limits and locks that give: by their compliance, to a contact, or to the host.
#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

constexpr double weight = 10.0;  // Of the tip; N.
constexpr float reach = 0.2F;    // m.

/// A ball on a level arm, with every axis locked.
Rig cantilever() {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.bodies[1].linear_damping = rig.bodies[1].angular_damping = 0.9F;
  rig.constraints[0].angular = {};
  return rig;
}

Player level_arm(const Rig& rig) { return {arm_model({reach, 0.0F, 0.0F}), rig}; }

glm::dvec3 resting_tip(const Rig& rig, float scale = 1.0F) {
  Player player = level_arm(rig);
  player.character.set_bone_scale(0, glm::vec3(scale));
  player.play(4.0);
  return player.position("Tip") / static_cast<double>(scale);
}

double droop_of(const glm::dvec3& tip) { return std::atan2(-tip.y, tip.x); }

TEST(Compliance, ALockOrALimitGivesByItsLoadAtAnyStepRate) {
  constexpr float compliance = 0.05F;
  for (const float limit : {0.0F, 10.0F}) {
    for (const float rate : {30.0F, 60.0F, 120.0F, 480.0F}) {
      Rig rig = cantilever();
      rig.settings.step_rate = rate;
      rig.constraints[0].angular = within(limit);
      rig.constraints[0].angular.compliance = glm::vec3(compliance);
      const double droop = droop_of(resting_tip(rig));
      EXPECT_NEAR(droop - glm::radians(limit), compliance * weight * reach * std::cos(droop), 1e-3)
          << limit << "° at " << rate << " Hz";
    }
  }
}

TEST(Compliance, GivesTheSameAnglesAtAnyScale) {
  Rig rig = cantilever();
  rig.constraints[0].angular.compliance = glm::vec3(0.05F);
  rig.constraints[0].linear.compliance = glm::vec3(1e-3F);
  EXPECT_LT(glm::distance(resting_tip(rig, 3.0F), resting_tip(rig)), 1e-4);
}

TEST(Compliance, APivotGivesAndIsShownSo) {
  Rig rig = cantilever();
  rig.constraints[0].linear.compliance = {0.0F, 2e-3F, 0.0F};
  EXPECT_LT(glm::distance(resting_tip(rig), glm::dvec3(reach, -2e-3 * weight, 0.0)), 1e-4);
}

// The ball is its own pivot, and is held 0.1 m along a rail from frame A.
TEST(Compliance, ASlideIsALeverOnTheAngularCompliance) {
  Rig rig = cantilever();
  Constraint& rail = rig.constraints[0];
  rail.frame_a = Placement{{reach - 0.1F, 0.0F, 0.0F}};
  rail.frame_b = Placement{};
  rail.linear.lower.x = rail.linear.upper.x = 0.1F;
  rail.linear.compliance = {0.0F, 1e-3F, 0.0F};
  rail.angular.compliance = {0.0F, 0.0F, 0.2F};
  EXPECT_NEAR(resting_tip(rig).y, -(1e-3 + 0.1 * 0.1 * 0.2) * weight, 1e-4);
}

TEST(Compliance, AJointThatClosesALoopBearsItsShare) {
  for (const float rate : {60.0F, 240.0F}) {
    Rig rig = cantilever();
    rig.settings.step_rate = rate;
    rig.constraints[0].angular.compliance = glm::vec3(0.06F);
    rig.constraints.push_back({.name = "second", .a = "base", .b = "tip", .linear = free_axes()});
    rig.constraints[1].angular.compliance = glm::vec3(0.03F);
    const double droop = droop_of(resting_tip(rig));
    EXPECT_NEAR(droop, weight * reach * std::cos(droop) / (1.0 / 0.06 + 1.0 / 0.03), 5e-4) << rate;
  }
}

TEST(Compliance, NoneIsExact) { EXPECT_LT(std::abs(droop_of(resting_tip(cantilever()))), 1e-4); }

TEST(MiddleAxis, ChoosesTheOrderOfTheEulerAngles) {
  const glm::vec3 angles(20.0F, 50.0F, 35.0F);
  for (const EulerAxis middle : {EulerAxis::x, EulerAxis::y, EulerAxis::z}) {
    Rig rig = cantilever();
    rig.constraints[0].angular.lower = rig.constraints[0].angular.upper = angles;
    rig.constraints[0].middle_axis = middle;
    const auto about = [&](int offset) {
      const int axis = (static_cast<int>(middle) + offset) % 3;
      return glm::angleAxis(glm::radians(angles[axis]), glm::mat3(1.0F)[axis]);
    };
    const glm::dvec3 expected = about(1) * about(0) * about(2) * glm::vec3(reach, 0.0F, 0.0F);
    EXPECT_LT(glm::distance(resting_tip(rig), expected), 2e-4) << static_cast<int>(middle);
  }
}

/// Raises a floor under the ball, for a second, until the ball must be `height` up. It comes down
/// again after the fourth.
Player lifted(const Rig& rig, double height) {
  Player player = level_arm(rig);
  player.character.set_props(std::vector<Prop>{{"floor", {.type = ShapeType::plane}}});
  player.animate = [height](Player& self) {
    const double lowered = std::max({1.0 - self.time, self.time - 4.0, 0.0});
    self.props = {{.position = {0.0, height - 0.05 - 0.3 * lowered, 0.0}}};
  };
  player.play(3.0);
  return player;
}

TEST(Yielding, AContactPushesPastALimitWhichThenHoldsAgain) {
  Rig rig = cantilever();
  rig.constraints[0].angular = within(10.0F);
  Player player = lifted(rig, 0.12);
  player.play(0.9, 60.0, [&] { ASSERT_NEAR(player.position("Tip").y, 0.12, 1e-3); });
  player.play(4.0);
  EXPECT_NEAR(glm::degrees(droop_of(player.position("Tip"))), 10.0, 0.05);
}

TEST(Yielding, SoDoesItPastTheEndOfASlide) {
  Rig rig = cantilever();
  rig.constraints[0].linear.lower.y = -0.02F;
  rig.constraints[0].linear.upper.y = 0.02F;
  Player player = lifted(rig, 0.06);
  EXPECT_NEAR(player.position("Tip").y, 0.06, 1e-3);
  player.play(4.0);
  EXPECT_NEAR(player.position("Tip").y, -0.02, 1e-4);
}

TEST(Yielding, AnExactLockHolds) {
  EXPECT_NEAR(lifted(cantilever(), 0.05).position("Tip").y, 0.0, 2e-3);
}

TEST(Yielding, AChainLiesOnTheFloorWhenItsWearerDoes) {
  Rig rig = chain_rig();
  rig.body_chains[0].constraint.angular.lower = {-20.0F, -10.0F, -20.0F};
  rig.body_chains[0].constraint.angular.upper = {20.0F, 10.0F, 20.0F};
  Player player(chain_model(), rig);
  player.character.set_props(std::vector<Prop>{{"floor", {.type = ShapeType::plane}}});
  player.props.resize(1);
  player.animate = [](Player& self) {
    const double t = glm::smoothstep(0.0, 2.0, self.time);
    self.root = {{0.0, 0.13 * t, 0.0}, from_euler_degrees({-90.0 * t, 0.0F, 0.0F})};
  };
  player.play(6.0);
  for (int link = 0; link <= 8; ++link) {
    EXPECT_GT(player.position("Hair" + std::to_string(link)).y, 0.009) << link;
  }
}

TEST(Kinematic, ABodyFollowsItsAnimationWhileTheRestSwings) {
  Model model = arm_model({reach, 0.0F, 0.0F});
  add_bone(model, "End", 1, {reach, 0.0F, 0.0F});
  Rig rig = cantilever();
  rig.bodies.push_back(rig.bodies[1]);
  rig.bodies[2].name = "end";
  rig.bodies[2].bone = "End";
  rig.constraints = {{.a = "base", .b = "tip", .angular = free_axes()},
                     {.a = "tip", .b = "end", .angular = free_axes()}};
  Player player(model, rig);
  player.animate = [](Player& self) {
    self.pose[1].position = {reach, std::min(0.1 * self.time, 0.1), 0.0F};
  };
  const Index tip = player.body("tip");
  ASSERT_TRUE(player.character.set_kinematic(tip, true));
  EXPECT_TRUE(player.character.is_kinematic(tip));
  player.play(8.0, 60.0, [&] {
    ASSERT_LT(glm::distance(player.position("Tip"), glm::dvec3(player.pose[1].position)), 2e-3);
  });
  EXPECT_LT(glm::distance(player.position("End"), glm::dvec3(reach, 0.1 - reach, 0.0)), 1e-3);

  player.pose[1].position.y = 0.0F;
  player.animate = {};
  player.play(1.0);
  ASSERT_TRUE(player.character.set_kinematic(tip, false));
  player.update(1.0 / 60.0);
  EXPECT_LT(glm::distance(player.position("Tip"), glm::dvec3(reach, 0.0, 0.0)), 5e-3);
  player.play(8.0);
  EXPECT_LT(glm::distance(player.position("Tip"), glm::dvec3(0.0, -reach, 0.0)), 1e-3);
  EXPECT_FALSE(player.character.set_kinematic(player.body("base"), false));
}

}  // namespace
}  // namespace flounce::testing
