#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

constexpr Medium pond{.surface = 0.0};
constexpr Medium honey{.density = 1400.0F, .viscosity = 10.0F};

double ball_volume(double radius) { return 4.0 / 3.0 * pi * radius * radius * radius; }

/// The speed at which (6π·η·r + 0.22π·ρ·r²·v)·v is the force.
double speed_against(double force, double radius, const Medium& medium) {
  const double a = 0.22 * pi * medium.density * radius * radius;
  const double b = 6.0 * pi * medium.viscosity * radius;
  return 2.0 * force / (b + std::sqrt(b * b + 4.0 * a * force));
}

/// One loose, undamped body, `it`.
Player adrift(const Shape& shape, double mass, const Medium& medium, const Placement& start = {}) {
  Player player(arm_model({0.0F, 1.0F, 0.0F}), {.bodies = {{.name = "it",
                                                            .bone = "Base",
                                                            .offset = start,
                                                            .shape = shape,
                                                            .mass = static_cast<float>(mass),
                                                            .linear_damping = 0,
                                                            .angular_damping = 0}}});
  EXPECT_TRUE(player.character.set_medium(medium).empty());
  return player;
}

TEST(BodyInWater, SinksOrRisesAtItsTerminalSpeed) {
  for (const Medium& medium : {Medium::water, honey, Medium{.viscosity = 1e5F}}) {
    for (const double density : {1.0, 500.0, 1050.0, 7800.0}) {
      Player ball = adrift(sphere(0.05F), density * ball_volume(0.05), medium);
      ball.play(8.0);
      const double lift = (medium.density - density) * ball_volume(0.05) * 10.0;
      const double expected = std::copysign(speed_against(std::abs(lift), 0.05, medium), lift);
      EXPECT_NEAR(ball.state("it").linear_velocity.y / expected, 1.0, 0.005) << density;
    }
  }
}

TEST(BodyInWater, ATaperedCapsuleHangsStillAtTheWatersDensity) {
  // Its flank leans by asin(0.6): caps 0.32 and 0.02 deep, and a frustum 0.16 high between rims of
  // 0.16 and 0.04.
  const double volume = pi * (0.32 * 0.32 * (0.2 - 0.32 / 3.0) + 0.02 * 0.02 * (0.05 - 0.02 / 3.0) +
                              0.16 / 3.0 * (0.16 * 0.16 + 0.16 * 0.04 + 0.04 * 0.04));
  Player player = adrift(tapered_capsule(0.2F, 0.05F, 0.25F), 1000.0 * volume, Medium::water);
  player.play(2.0);
  EXPECT_LT(glm::length(player.state("it").transform.position), 1e-4);
}

// Its mass is centred on its origin, and its buoyancy on its centroid, which is toward the wide
// end.
TEST(BodyInWater, ASunkenTaperedCapsuleTurnsItsWideEndUp) {
  for (const Medium& medium : {Medium::water, Medium{.surface = 100.0}}) {
    Player player = adrift(tapered_capsule(0.2F, 0.05F, 0.25F), 37.0, medium,
                           {{}, glm::vec3(0.0F, 0.0F, 90.0F)});
    double highest = 0.0;
    player.play(2.0, 60.0, [&] {
      highest = std::max<double>(
          highest, (player.state("it").transform.rotation * glm::vec3(0.0F, -1.0F, 0.0F)).y);
    });
    EXPECT_GT(highest, 0.99);
  }
}

TEST(BodyInWater, EachShapeHangsStillAtTheWatersDensity) {
  const std::vector<std::pair<Shape, double>> volumes{
      {sphere(0.1F), ball_volume(0.1)},
      {box({0.1F, 0.2F, 0.3F}), 0.006},
      {{.type = ShapeType::cylinder, .radius = 0.1F, .height = 0.3F}, pi * 0.003},
      {{.type = ShapeType::capsule, .radius = 0.1F, .height = 0.3F}, pi * 0.003 + ball_volume(0.1)},
      {{.type = ShapeType::mesh,
        .points = {{0.1F, 0, 0},
                   {-0.1F, 0, 0},
                   {0, 0.2F, 0},
                   {0, -0.2F, 0},
                   {0, 0, 0.3F},
                   {0, 0, -0.3F}}},
       0.008}};
  for (const auto& [shape, volume] : volumes) {
    Player whole = adrift(shape, 1000.0 * volume, Medium::water);
    whole.play(2.0);
    EXPECT_LT(glm::length(whole.state("it").transform.position), 1e-4) << volume;
    // Any plane through the middle of these halves them.
    Player half = adrift(shape, 500.0 * volume, pond, {{0.0F, 0.5F, 0.0F}, glm::vec3(20, 30, 40)});
    half.play(30.0);
    EXPECT_NEAR(half.state("it").transform.position.y, 0.0, 1e-4) << volume;
    EXPECT_LT(glm::length(half.state("it").linear_velocity), 1e-3) << volume;
  }
}

// A cap of height h holds π·h²·(r − h/3).
TEST(BodyInWater, ABallSettlesWhereItDisplacesItsWeight) {
  for (const double draught : {0.002, 0.05, 0.17}) {
    for (const float start : {-1.0F, 1.0F}) {
      const double mass = 1000.0 * pi * draught * draught * (0.1 - draught / 3.0);
      Player ball = adrift(sphere(0.1F), mass, pond, {{0.0F, start, 0.0F}});
      ball.play(15.0);
      EXPECT_NEAR(ball.state("it").transform.position.y, 0.1 - draught, 1e-4) << draught;
      EXPECT_LT(glm::length(ball.state("it").linear_velocity), 1e-4) << draught;
    }
  }
}

TEST(BodyInWater, APlankRightsItself) {
  for (const double density : {10.0, 600.0}) {
    Player plank =
        adrift(box({0.4F, 0.05F, 0.3F}), density * 0.006, pond, {{}, glm::vec3(15, 0, 50)});
    plank.play(10.0);
    const WorldTransform place = plank.state("it").transform;
    EXPECT_LT(angle_between(place.rotation * glm::vec3(0, 1, 0), glm::dvec3(0, 1, 0)), 0.1);
    EXPECT_NEAR(place.position.y, 0.025 - 0.05 * density / 1000.0, 1e-4);
  }
}

TEST(BodyInWater, DragGoesWithTheShadow) {
  const Medium thin{.viscosity = 0.0F};
  for (const auto& [size, shadow] :
       {std::pair(glm::vec3(0.2F, 0.05F, 0.1F), 0.02), {{0.05F, 0.2F, 0.1F}, 0.005}}) {
    Player brick = adrift(box(size), 2.0, thin);
    brick.play(5.0);
    EXPECT_NEAR(-brick.state("it").linear_velocity.y, std::sqrt(10.0 / (0.22 * 1000.0 * shadow)),
                0.005);
  }
}

// Such a body moves as the water does, round a circle of radius A·e^(−k·depth).
TEST(BodyInWater, RidesWavesThatFadeWithDepth) {
  const Medium sea{
      .viscosity = 1.0F, .surface = 0.0, .waves = {.amplitude = 0.03F, .frequency = 0.5F}};
  for (const float depth : {0.5F, 2.0F}) {
    Player ball = adrift(sphere(0.05F), 1000.0 * ball_volume(0.05), sea, {{0.0F, -depth, 0.0F}});
    ball.play(6.0);
    double lowest = 0.0;
    double highest = -100.0;
    ball.play(2.0, 60.0, [&] {
      lowest = std::min(lowest, ball.state("it").transform.position.y);
      highest = std::max(highest, ball.state("it").transform.position.y);
    });
    const double expected = 0.03 * std::exp(pi * pi / 10.0 * (highest + lowest) / 2.0);
    EXPECT_NEAR((highest - lowest) / 2.0 / expected, 1.0, 0.03) << depth;
  }
}

// A ball turning in a viscous fluid meets the torque 8π·η·r³·ω.
TEST(BodyInHoney, LosesItsSpinAtStokesRate) {
  Rig rig = pendulum_rig(sphere(0.1F));
  rig.constraints[0].pivot = Pivot::b;
  rig.constraints[0].angular.motor_velocity = {0.0F, 5.0F, 0.0F};
  rig.constraints[0].angular.motor_max_force = {0.0F, 100.0F, 0.0F};
  rig.bodies[1].mass = 30.0F;
  Player ball(arm_model({0.0F, -0.5F, 0.0F}), rig);
  ball.character.set_medium(honey);
  ball.play(0.5);
  const double before = ball.state("tip").angular_velocity.y;
  Constraint loose = ball.character.constraint(0);
  loose.angular.motor_max_force = glm::vec3(0.0F);
  ball.character.set_constraint(0, loose);
  ball.play(0.5);
  const double rate = 8.0 * pi * 10.0 * 1e-3 / (0.4 * 30.0 * 0.01);
  EXPECT_NEAR(std::log(before / ball.state("tip").angular_velocity.y) / (0.5 * rate), 1.0, 0.03);
}

TEST(BodyInHoney, LoadsItsSpringWithItsWeightLessBuoyancy) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints[0].angular = {};
  rig.constraints[0].linear = free_axes();
  rig.constraints[0].linear.stiffness = glm::vec3(100.0F);
  Player ball(arm_model({0.0F, -0.5F, 0.0F}), rig);
  ball.character.set_medium({.density = 1400.0F, .viscosity = 100.0F});
  ball.play(12.0);
  EXPECT_NEAR(ball.position("Tip").y, -0.5 - (1.0 - 1400.0 * ball_volume(0.05)) * 10.0 / 100.0,
              1e-4);
}

TEST(BodyInWind, LeansByItsDragOverItsWeight) {
  for (const float speed : {3.0F, 6.0F}) {
    Rig rig = pendulum_rig(sphere(0.1F));
    rig.bodies[1].mass = 0.05F;
    rig.bodies[1].linear_damping = 0.9F;
    Player ball(arm_model({0.0F, -0.5F, 0.0F}), rig);
    ball.character.set_wind({.layers = {{0.0, {0.0F, 0.0F, 1.0F}}}});
    ball.wind.z = speed - 1.0F;  // The host's adds to it.
    ball.play(12.0);
    const double drag = (6.0 * pi * 1.8e-5 * 0.1 + 0.22 * pi * 1.2 * 0.01 * speed) * speed;
    EXPECT_NEAR(ball.position("Tip").z / -ball.position("Tip").y / (drag / 0.5), 1.0, 0.005);
  }
}

TEST(BodyInWind, IsLeftAloneOnceItKeepsUp) {
  Player puff = adrift(sphere(0.2F), 1e-4, Medium::air);
  puff.character.set_settings({.gravity = glm::vec3(0.0F)});
  puff.wind.x = 2.0F;
  puff.play(10.0);
  EXPECT_NEAR(puff.state("it").linear_velocity.x, 2.0, 1e-3);
}

}  // namespace
}  // namespace flounce::testing
