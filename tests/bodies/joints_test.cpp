#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

constexpr double g = 10.0;
constexpr glm::dvec3 down(0.0, -1.0, 0.0);

glm::vec3 tilted_gravity(float degrees_about_z) {
  return from_euler_degrees({0.0F, 0.0F, degrees_about_z}) * glm::vec3(0.0F, -10.0F, 0.0F);
}

/// The tip's angle from straight down, in degrees, after it is let go at `start`.
Oscillation swing(const Shape& shape, float length, float start, double seconds) {
  Player player(arm_model({0.0F, -length, 0.0F}), pendulum_rig(shape));
  player.pose[0].rotation = from_euler_degrees({0.0F, 0.0F, start});
  Oscillation angle;
  player.play(seconds, 120.0, [&] {
    const glm::dvec3 tip = player.position("Tip");
    angle.add(player.time, glm::degrees(std::atan2(tip.x, -tip.y)));
  });
  return angle;
}

double pendulum_period(double length, double radius) {
  return 2.0 * pi * std::sqrt((length * length + 0.4 * radius * radius) / (g * length));
}

Player settled(const Rig& undamped, const glm::vec3& arm = {0.0F, -0.2F, 0.0F}) {
  Rig rig = undamped;
  rig.bodies[1].linear_damping = rig.bodies[1].angular_damping = 0.95F;
  Player player(arm_model(arm), rig);
  player.play(8.0);
  return player;
}

TEST(Pendulum, KeepsItsPeriodAndAmplitude) {
  for (const auto& [length, radius] : {std::pair(0.2F, 0.05F), {0.1F, 0.05F}, {0.6F, 0.15F}}) {
    const Oscillation angle = swing(sphere(radius), length, 5.0F, 10.0);
    EXPECT_NEAR(angle.period() / pendulum_period(length, radius), 1.0, 0.005) << length;
    EXPECT_NEAR(angle.last_peak(), 5.0, 0.1) << length;
  }
}

TEST(Pendulum, SwingsWithATinyBallOrNoShape) {
  for (const Shape& shape : {sphere(0.01F), Shape{}}) {
    const Oscillation angle = swing(shape, 0.2F, 5.0F, 10.0);
    EXPECT_NEAR(angle.period() / pendulum_period(0.2, 0.0), 1.0, 0.03);
    EXPECT_NEAR(angle.last_peak(), 5.0, 0.1);
  }
}

TEST(Pendulum, KeepsItsEnergyInAWideSwing) {
  const Oscillation angle = swing(sphere(0.05F), 0.2F, 90.0F, 10.0);
  EXPECT_NEAR(angle.last_peak(), 90.0, 1.8);
  EXPECT_NEAR(angle.period() / pendulum_period(0.2, 0.05), 1.18034, 0.01);  // 2·K(sin 45°)/π.
}

TEST(Limits, HoldATiltedLoad) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints[0].angular = within(15.0F);
  rig.settings.gravity = tilted_gravity(45.0F);
  EXPECT_NEAR(angle_between(settled(rig).position("Tip"), down), 15.0, 0.5);
}

/// Turns the tip about one axis with a motor, and gives its rotation once it has stopped.
glm::quat driven_to_limit(int axis, float lower, float upper, float speed, float others) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.settings.gravity = {};
  AxisSettings& angular = rig.constraints[0].angular = within(others);
  angular.lower[axis] = lower;
  angular.upper[axis] = upper;
  angular.motor_velocity[axis] = speed;
  angular.motor_max_force = glm::vec3(1.0F);
  return settled(rig).local("Tip").rotation;
}

TEST(Limits, AreRightHandedAboutEachAxis) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 unit = glm::mat3(1.0F)[axis];
    for (const float others : {0.0F, 60.0F}) {
      EXPECT_LT(angle_between(driven_to_limit(axis, -10, 40, 90, others),
                              from_euler_degrees(unit * 40.0F)),
                0.1);
      EXPECT_LT(angle_between(driven_to_limit(axis, -10, 40, -90, others),
                              from_euler_degrees(unit * -10.0F)),
                0.1);
    }
  }
}

TEST(Limits, MayPassAQuarterOrAHalfTurn) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 unit = glm::mat3(1.0F)[axis];
    EXPECT_LT(
        angle_between(driven_to_limit(axis, -200, 200, 90, 0), from_euler_degrees(unit * 200.0F)),
        0.1);
    EXPECT_LT(
        angle_between(driven_to_limit(axis, -120, 120, 90, 120), from_euler_degrees(unit * 120.0F)),
        0.1);
  }
}

TEST(Limits, ShapeTheStartingPose) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints[0].angular = within(15.0F);
  rig.constraints[0].pivot = Pivot::b;
  for (const auto& [animated, allowed] : {std::pair(10.0F, 10.0F), {50.0F, 15.0F}}) {
    Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
    player.pose[1] = {{0.1F, -0.3F, 0.0F}, from_euler_degrees({animated, 0.0F, 0.0F})};
    player.update(0.0);
    EXPECT_LT(angle_between(player.local("Tip").rotation, from_euler_degrees({allowed, 0, 0})),
              1e-3);
    EXPECT_LT(glm::distance(player.position("Tip"), down * 0.2), 1e-6);
  }
}

Rig cone_rig(float span, float tilt) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints[0] = {
      .type = ConstraintType::cone_twist, .a = "base", .b = "tip", .swing_span = glm::vec2(span)};
  rig.settings.gravity = from_euler_degrees({0.0F, 30.0F, 0.0F}) * tilted_gravity(tilt);
  return rig;
}

TEST(Cone, StopsAtHalfItsSpan) {
  EXPECT_NEAR(angle_between(settled(cone_rig(90, 80)).position("Tip"), down), 45.0, 1.0);
  EXPECT_NEAR(angle_between(settled(cone_rig(180, 130)).position("Tip"), down), 90.0, 1.0);
  EXPECT_NEAR(angle_between(settled(cone_rig(360, 130)).position("Tip"), down), 130.0, 1.0);
  EXPECT_NEAR(angle_between(settled(cone_rig(0, 80)).position("Tip"), down), 0.0, 1.0);
}

TEST(Cone, HasASpanAboutYAndOneAboutZ) {
  Rig rig = cone_rig(0, 0);
  rig.constraints[0].swing_span = {20.0F, 80.0F};
  const glm::vec3 arm(0.2F, 0.0F, 0.0F);
  rig.settings.gravity = {0.0F, 0.0F, 10.0F};
  EXPECT_NEAR(angle_between(settled(rig, arm).position("Tip"), glm::dvec3(arm)), 10.0, 0.1);
  rig.settings.gravity = {0.0F, 10.0F, 0.0F};
  EXPECT_NEAR(angle_between(settled(rig, arm).position("Tip"), glm::dvec3(arm)), 40.0, 0.1);
}

TEST(Cone, TwistHoldsOrLagsByHalfItsSpan) {
  for (const float span : {0.0F, 60.0F}) {
    Rig rig = cone_rig(90, 0);
    rig.constraints[0].twist_span = span;
    Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
    player.animate = [](Player& self) {
      self.root.rotation = from_euler_degrees({0.0, 100.0 * self.time * self.time, 0.0});
    };
    double widest = 0.0;
    player.play(2.0, 60.0, [&] {
      widest = std::max(widest, angle_between(player.local("Tip").rotation, no_rotation));
    });
    EXPECT_NEAR(widest, span / 2.0, 1.0);
  }
}

struct Landing {
  double widest = 0.0;
  double last = 0.0;
};

Landing land_on_cone(float softness, float bias, float relaxation) {
  Rig rig = cone_rig(90, 80);
  rig.bodies[1].linear_damping = 0.8F;
  rig.constraints[0].softness = softness;
  rig.constraints[0].bias = bias;
  rig.constraints[0].relaxation = relaxation;
  Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
  Landing landing;
  player.play(8.0, 120.0, [&] {
    landing.last = angle_between(player.position("Tip"), down);
    landing.widest = std::max(landing.widest, landing.last);
    // It can never be faster than its fall from rest to the lowest point makes it.
    EXPECT_LT(glm::length(player.state("tip").linear_velocity), std::sqrt(2.0 * g * 0.2));
  });
  return landing;
}

TEST(Cone, SoftnessBiasAndRelaxationEachAct) {
  const Landing soft = land_on_cone(0.5F, 0.3F, 1.0F);
  EXPECT_GT(soft.last, 22.5);
  EXPECT_LT(soft.last, land_on_cone(0.8F, 0.3F, 1.0F).last - 2.0);
  EXPECT_LT(soft.widest, 45.1);

  EXPECT_LT(land_on_cone(1.0F, 0.3F, 1.0F).widest, 45.1);
  EXPECT_GT(land_on_cone(1.0F, 0.3F, 0.1F).widest, land_on_cone(1.0F, 0.3F, 0.6F).widest + 0.5);

  EXPECT_GT(land_on_cone(1.0F, 0.0F, 0.2F).last, 50.0);
  EXPECT_NEAR(land_on_cone(1.0F, 0.1F, 0.2F).last, 45.0, 0.1);
  EXPECT_GT(land_on_cone(1.0F, 0.1F, 0.2F).widest, land_on_cone(1.0F, 0.9F, 0.2F).widest + 0.5);
}

TEST(Cone, NeverExplodes) {
  for (const float softness : {0.0F, 0.5F, 1.0F}) {
    for (const float bias : {0.0F, 0.1F, 1.0F}) {
      for (const float relaxation : {0.0F, 0.1F, 1.0F}) {
        EXPECT_LT(land_on_cone(softness, bias, relaxation).last, 81.0);
      }
    }
  }
}

Rig spring_rig(float stiffness, float ratio, float mass) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.bodies[1].mass = mass;
  rig.constraints[0].angular = {};
  AxisSettings& linear = rig.constraints[0].linear;
  linear.lower.y = 1.0F;
  linear.stiffness.y = stiffness;
  linear.damping_ratio.y = ratio;
  return rig;
}

TEST(Spring, RingsAtItsPeriodAndRatio) {
  for (const float frequency : {5.0F, 120.0F / 7.0F}) {
    for (const float ratio : {0.05F, 0.1F, 0.2F}) {
      Player player(arm_model({0.0F, -0.2F, 0.0F}),
                    spring_rig(2 * frequency * frequency, ratio, 2));
      Oscillation height;
      player.play(22.0 / frequency, 120.0, [&] {
        height.add(player.time, player.position("Tip").y + 0.2 + g / (frequency * frequency));
      });
      EXPECT_NEAR(height.period() * frequency * std::sqrt(1 - ratio * ratio) / (2 * pi), 1.0, 0.02);
      EXPECT_NEAR(height.damping_ratio() / ratio, 1.0, 0.1);
    }
  }
}

TEST(Spring, OnAnArmUsesTheInertiaAboutThePivot) {
  constexpr double inertia = 0.2 * 0.2 + 0.4 * 0.05 * 0.05;
  for (const float ratio : {0.0F, 0.05F, 0.2F}) {
    Rig rig = pendulum_rig(sphere(0.05F));
    rig.settings.gravity = {};
    AxisSettings& angular = rig.constraints[0].angular = within(60.0F);
    angular.stiffness = glm::vec3(4.0F);
    angular.damping_ratio = glm::vec3(ratio);
    angular.equilibrium.z = 10.0F;
    Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
    Oscillation angle;
    player.play(2.2, 120.0, [&] {
      angle.add(player.time, glm::degrees(std::asin(player.position("Tip").x / 0.2)) - 10.0);
    });
    EXPECT_NEAR(angle.period() * std::sqrt(4.0 / inertia * (1 - ratio * ratio)) / (2 * pi), 1,
                0.02);
    EXPECT_NEAR(angle.damping_ratio(), ratio, std::max(0.1 * ratio, 0.005));
  }
}

TEST(Spring, SagsByItsLoadHoweverStiff) {
  for (const float stiffness : {1e2F, 1e3F, 1e4F, 1e5F}) {
    for (const float ratio : {0.05F, 1.0F}) {
      Player player(arm_model({0.0F, -0.2F, 0.0F}), spring_rig(stiffness, ratio, 1.0F));
      player.play(15.0);
      EXPECT_NEAR((-0.2 - player.position("Tip").y) * stiffness / g, 1.0, 0.01) << stiffness;
    }
  }
}

TEST(Motor, ReachesItsSpeedWithinItsForce) {
  Rig rig = spring_rig(0.0F, 0.0F, 2.0F);
  rig.constraints[0].linear.motor_velocity.y = 1.0F;
  rig.constraints[0].linear.motor_max_force.y = 24.0F;  // 4 N more than the weight.
  Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
  player.play(0.25);
  EXPECT_NEAR(player.state("tip").linear_velocity.y, 0.25 * 4.0 / 2.0, 1e-3);
  player.play(1.0);
  EXPECT_NEAR(player.state("tip").linear_velocity.y, 1.0, 1e-3);
}

TEST(Frames, OneIsComputedToMeetTheOther) {
  Rig rig = pendulum_rig(sphere(0.02F));
  rig.settings.gravity = {10.0F, 0.0F, 0.0F};
  rig.constraints[0].frame_b = Placement{{0.0F, 0.05F, 0.0F}};
  EXPECT_LT(glm::distance(settled(rig).position("Tip"), {0.05, -0.15, 0.0}), 1e-4);
  rig.constraints[0].frame_b.reset();
  rig.constraints[0].frame_a = Placement{{0.0F, -0.1F, 0.0F}};
  EXPECT_LT(glm::distance(settled(rig).position("Tip"), {0.1, -0.1, 0.0}), 1e-4);
  rig.constraints[0].frame_b = Placement{{0.0F, 0.3F, 0.0F}};
  EXPECT_LT(glm::distance(settled(rig).position("Tip"), {0.3, -0.1, 0.0}), 1e-4);
}

TEST(Frames, MayNameTheKinematicBodySecond) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.settings.gravity = tilted_gravity(60.0F);
  rig.constraints[0] = {.a = "tip", .b = "base", .pivot = Pivot::b};
  rig.constraints[0].angular.lower.z = -25.0F;
  rig.constraints[0].angular.upper.z = 5.0F;
  EXPECT_NEAR(angle_between(settled(rig).position("Tip"), down), 25.0, 0.1);
}

TEST(Distance, TwoRopesShareALoad) {
  Rig rig = pendulum_rig(sphere(0.02F));
  rig.constraints.clear();
  for (const float side : {-0.2F, 0.2F}) {
    Constraint rope{.type = ConstraintType::distance, .a = "base", .b = "tip"};
    rope.frame_a = Placement{{side, 0.0F, 0.0F}};
    rope.linear.lower.x = -0.1F;
    rope.linear.upper.x = 0.1F;
    rig.constraints.push_back(rope);
  }
  const double length = std::hypot(0.2, 0.2) + 0.1;
  EXPECT_LT(glm::distance(settled(rig).position("Tip"), down * std::sqrt(length * length - 0.04)),
            1e-4);
}

}  // namespace
}  // namespace flounce::testing
