#include <gtest/gtest.h>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

Player loose_ball() {
  const Body ball{
      .name = "ball", .shape = sphere(0.1F), .mass = 2, .linear_damping = 0, .angular_damping = 0};
  return {arm_model({}), {.settings = {.gravity = {}}, .bodies = {ball}}};
}

TEST(Impulse, GivesABodyItsMomentumAndSpinAtAnySizeAndHeading) {
  for (const float scale : {1.0F, 0.3F, -2.0F}) {
    Player player = loose_ball();
    player.character.set_scale(glm::vec3(scale));
    player.root = {{5.0, 1.0, -3.0}, from_euler_degrees({20.0F, 70.0F, 0.0F})};
    player.update(0.0);
    const float radius = 0.1F * std::abs(scale);
    ASSERT_TRUE(player.character.add_impulse(0, {0.2F, 0.0F, 0.0F},
                                             player.root.position + glm::dvec3(0, radius, 0)));
    player.play(0.5);
    const BodyState state = player.state("ball");
    EXPECT_LT(glm::distance(state.linear_velocity, {0.1F, 0.0F, 0.0F}), 1e-5F) << scale;
    const float spin = 0.2F * radius / (0.4F * 2.0F * radius * radius);
    EXPECT_LT(glm::distance(state.angular_velocity, {0.0F, 0.0F, -spin}), 1e-3F * spin) << scale;
  }
}

TEST(Impulse, IsRefusedWhereItCannotAct) {
  Player player(arm_model({0.0F, -0.2F, 0.0F}), pendulum_rig(sphere(0.05F)));
  player.update(0.0);
  Character& character = player.character;
  EXPECT_FALSE(character.add_impulse(player.body("base"), {1, 0, 0}, {}));
  EXPECT_FALSE(character.add_impulse(99, {1, 0, 0}, {}));
  EXPECT_FALSE(character.add_impulse(player.body("tip"), {std::nanf(""), 0, 0}, {}));
  EXPECT_FALSE(character.add_kick({.velocity = {std::nanf(""), 0, 0}}));
  EXPECT_FALSE(character.add_kick({.velocity = {1, 0, 0}, .radius = 0.0F}));
  EXPECT_FALSE(character.add_kick({.velocity = {1, 0, 0}, .part = Part{PartKind::cloth, 0}}));
  player.play(0.2);
  EXPECT_NEAR(player.position("Tip").x, 0.0, 1e-9);
}

TEST(Kick, FadesWithTheSquareOfDistance) {
  for (const auto& [distance, share] : {std::pair(0.0, 1.0F), {1.0, 0.75F}, {2.5, 0.0F}}) {
    Player player = loose_ball();
    player.character.set_scale(glm::vec3(0.5F));
    player.update(0.0);
    ASSERT_TRUE(player.character.add_kick({{0.0F, 0.0F, 2.0F}, {distance, 0.0, 0.0}, 2.0F}));
    player.play(0.1);
    EXPECT_NEAR(player.state("ball").linear_velocity.z, 2.0F * share, 1e-5F);
  }
}

TEST_P(EachChain, AKickSwingsItThatWay) {
  Player player(chain_model(), layer_rig());
  player.update(0.0);
  ASSERT_TRUE(player.character.add_kick({.velocity = {-1.0F, 0.0F, 0.0F}}));
  player.play(0.05);
  // In 0.05 s it could coast 5 cm.
  EXPECT_LT(player.position("Hair8").x, -0.01);
  EXPECT_GT(player.position("Hair8").x, -0.06);
}

}  // namespace
}  // namespace flounce::testing
