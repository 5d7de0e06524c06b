// A loaded chain, and each thing that a rig's bodies can do, beside stock Bullet.
#include "bodies/stock_reference.hpp"

namespace flounce::testing {
namespace {

/// Starts from rest, and moves the root on all three axes at up to half a g.
void sway_root(Player& self) {
  const auto wave = [&](double frequency) { return 1.0 - std::cos(frequency * self.time); };
  self.root.position = {0.1 * wave(7.0), 0.02 * wave(11.0), 0.08 * wave(5.0)};
}

/// A ball at rest on a joint at its own centre, with no gravity.
Rig gimbal_rig(const AxisSettings& linear, const AxisSettings& angular) {
  Rig rig = pendulum_rig(sphere(0.1F));
  rig.settings.gravity = glm::vec3(0.0F);
  rig.constraints = {
      {.a = "base", .b = "tip", .pivot = Pivot::b, .linear = linear, .angular = angular}};
  return rig;
}

Model hanging_arm() { return arm_model({0.0F, -0.2F, 0.0F}); }

/// Eight links of 50 g and 5 cm, with a ball on the end.
void expect_loaded_chain_alike(float load, float link_radius, float step_rate) {
  Rig rig = chain_rig();
  rig.settings.step_rate = step_rate;
  rig.body_chains[0].radius = link_radius;
  rig.bodies = {{.name = "load", .bone = "Hair8", .shape = sphere(0.04F), .mass = load}};
  rig.bodies[0].collides_with.emplace();
  rig.constraints = {{.a = "hair.Hair7", .b = "load", .pivot = Pivot::b}};
  const StockReference reference(chain_model(), rig, 1.5, sway_root);
  reference.expect_match();
  reference.expect_mismatch([](Rig& wrong) { wrong.bodies[0].mass /= 2.0F; });
  reference.expect_mismatch(
      [](Rig& wrong) { wrong.body_chains[0].constraint.angular.stiffness *= 2.0F; });
}

// Flounce damps a link whose tension T is too great for the step h: once h²·T·L passes its least
// inertia, for its length L. Bullet does not, so each chain is played at a rate that stays short of
// that. Here it is 2.1e-5 against 3.6e-5 kg·m².
TEST(StockBullet, SwingsALoadedChainAlike) { expect_loaded_chain_alike(0.2F, 0.04F, 120.0F); }

// And here 7.6e-7 against 2.4e-6 kg·m².
TEST(StockBullet, SwingsAThinChainUnderAHeavyLoadAlike) {
  expect_loaded_chain_alike(1.0F, 0.01F, 960.0F);
}

TEST(StockBullet, BendsAChainWithItsAnimationAlike) {
  Model model;
  add_chain(model, "Hair", add_bone(model, "Head", no_index, {}), {}, {0.0F, -0.1F, 0.0F}, 2);
  Rig rig = chain_rig();
  rig.body_chains[0].constraint.angular.stiffness = glm::vec3(0.2F);
  const StockReference reference(model, rig, 1.0, [](Player& self) {
    const auto bend = static_cast<float>(20.0 * (1.0 - std::cos(4.0 * self.time)));
    self.pose[self.bone("Hair1")].rotation = from_euler_degrees({bend, 0.0F, bend / 2.0F});
  });
  reference.expect_match();
  reference.expect_mismatch(
      [](Rig& wrong) { wrong.body_chains[0].constraint.angular.stiffness *= 0.8F; });
}

TEST(StockBullet, TumblesEachShapeAlike) {
  const std::vector<glm::vec3> wedge{
      {0.2F, -0.1F, 0.0F}, {-0.1F, -0.1F, 0.1F}, {-0.1F, -0.1F, -0.1F}, {0.0F, 0.3F, 0.0F}};
  for (const Shape& shape : {box({0.1F, 0.4F, 0.2F}),
                             tapered_capsule(0.1F, 0.04F, 0.3F),
                             {.type = ShapeType::capsule, .radius = 0.08F, .height = 0.3F},
                             {.type = ShapeType::cylinder, .radius = 0.08F, .height = 0.4F},
                             {.type = ShapeType::mesh, .points = wedge}}) {
    SCOPED_TRACE(static_cast<int>(shape.type));
    Rig rig = pendulum_rig(shape);
    rig.bodies[1].offset.rotation = glm::vec3(30.0F, 0.0F, 50.0F);
    const StockReference reference(hanging_arm(), rig, 1.0, sway_root);
    reference.expect_match();
    reference.expect_mismatch([](Rig& wrong) { wrong.bodies[1].shape = sphere(0.08F); });
  }
}

TEST(StockBullet, DrivesMotorsToUnevenLimitsAlikeInEachEulerOrder) {
  for (const int middle : {0, 1, 2}) {
    SCOPED_TRACE(middle);
    AxisSettings angular{.lower = glm::vec3(-10.0F),
                         .upper = glm::vec3(50.0F),
                         .motor_velocity = {180.0F, 200.0F, 220.0F},
                         .motor_max_force = glm::vec3(5.0F)};
    // Bullet's outer motors run fast by 1/cos of the middle angle, so they get to their limits
    // first.
    angular.upper[middle] = 30.0F;
    angular.motor_velocity[middle] = 35.0F;
    const AxisSettings linear{.lower = {-0.03F, 0.0F, 0.0F},
                              .upper = {0.1F, 0.0F, 0.0F},
                              .motor_velocity = {-0.1F, 0.0F, 0.0F},
                              .motor_max_force = {1.0F, 0.0F, 0.0F}};
    const StockReference reference(hanging_arm(), gimbal_rig(linear, angular), 1.0);
    reference.expect_match();
    reference.expect_mismatch([](Rig& wrong) { wrong.constraints[0].angular.upper *= 1.05F; });
  }
}

TEST(StockBullet, RingsSpringsAboutTheirEquilibriaAlike) {
  AxisSettings linear = free_axes();
  linear.stiffness = {50.0F, 100.0F, 150.0F};
  linear.equilibrium = {0.02F, -0.01F, 0.03F};
  AxisSettings angular = within(80.0F);
  angular.stiffness = {0.2F, 0.3F, 0.4F};
  angular.equilibrium = {20.0F, 5.0F, -30.0F};
  const StockReference reference(hanging_arm(), gimbal_rig(linear, angular), 1.0);
  reference.expect_match();
  reference.expect_mismatch([](Rig& wrong) { wrong.constraints[0].angular.stiffness *= 1.2F; });
  reference.expect_mismatch([](Rig& wrong) { wrong.constraints[0].linear.damping_ratio *= 1.5F; });
}

TEST(StockBullet, StopsAtEachSpanOfAConeAlike) {
  for (const glm::vec3& force : {glm::vec3(10.0F, 0.0F, 0.0F), glm::vec3(0.0F, 0.0F, 10.0F)}) {
    Rig rig = pendulum_rig(sphere(0.05F));
    rig.bodies[1].external_force = force;
    rig.constraints = {
        {.type = ConstraintType::cone_twist, .a = "base", .b = "tip", .swing_span = {40, 60}}};
    const StockReference reference(hanging_arm(), rig, 0.6);
    reference.expect_match();
    reference.expect_mismatch([](Rig& wrong) { wrong.constraints[0].swing_span *= 1.1F; });
  }
}

TEST(StockBullet, SwingsOnASpringyRopeAlike) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints = {{.type = ConstraintType::distance, .a = "base", .b = "tip"}};
  rig.constraints[0].linear = {
      .lower = glm::vec3(-0.1F), .upper = glm::vec3(0.06F), .stiffness = glm::vec3(200.0F)};
  const StockReference reference(hanging_arm(), rig, 1.0, sway_root);
  reference.expect_match();
  reference.expect_mismatch([](Rig& wrong) { wrong.constraints[0].linear.stiffness *= 1.2F; });
}

TEST(StockBullet, CarriesARiderAlike) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.bodies.push_back({.name = "rider",
                        .bone = "Tip",
                        .offset = {{0.03F, 0.0F, 0.0F}},
                        .shape = sphere(0.05F),
                        .mass = 0.0F});
  const StockReference reference(hanging_arm(), rig, 1.0, sway_root);
  reference.expect_match();
  reference.expect_mismatch([](Rig& wrong) { wrong.bodies[2].bone = "Base"; });
}

TEST(StockBullet, BouncesAndRollsAlikeOnTheGroupThatItHits) {
  const auto floor = [](const std::string& name, float height) {
    return Body{.name = name,
                .offset = {{0.0F, height, 0.0F}},
                .shape = {.type = ShapeType::plane},
                .mass = 0.0F,
                .restitution = 1.0F,
                .group = name};
  };
  Rig rig{.bodies = {{.name = "ball",
                      .bone = "Tip",
                      .shape = sphere(0.05F),
                      .friction = 0.1F,
                      .restitution = 0.5F,
                      .external_force = {4.0F, 0.0F, 0.0F},
                      .collides_with = std::vector<std::string>{"lower"}},
                     floor("upper", -0.3F),
                     floor("lower", -0.4F)}};
  const StockReference reference(hanging_arm(), rig, 0.6);
  reference.expect_match();
  reference.expect_mismatch([](Rig& wrong) { wrong.bodies[0].restitution = 0.4F; });
  reference.expect_mismatch([](Rig& wrong) { wrong.bodies[0].friction = 0.15F; });
  reference.expect_mismatch([](Rig& wrong) { wrong.bodies[0].collides_with.reset(); });
}

}  // namespace
}  // namespace flounce::testing
