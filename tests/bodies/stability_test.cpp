// Rigs that could feed on their own motion.
#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

/// A loose ball, and a kinematic one that rides its bone and reaches 2 cm into it.
Rig raft_rig() {
  return {.settings = {.gravity = glm::vec3(0.0F)},
          .bodies = {{.name = "raft", .bone = "Base", .shape = sphere(0.1F)},
                     {.name = "rider", .bone = "Tip", .shape = sphere(0.12F), .mass = 0.0F}}};
}

TEST(Carrier, IsNotPushedByAColliderThatRidesIt) {
  Player player(arm_model({0.2F, 0.0F, 0.0F}), raft_rig());
  player.play(1.0);
  EXPECT_EQ(player.position("Base"), glm::dvec3(0.0));
}

TEST(Carrier, ItsRiderStillPushesOtherBodies) {
  Rig rig = raft_rig();
  rig.bodies.push_back({.name = "ball", .offset = {{0.35F, 0, 0}}, .shape = sphere(0.05F)});
  Player player(arm_model({0.2F, 0.0F, 0.0F}), rig);
  player.play(1.0);
  EXPECT_NEAR(player.state("ball").transform.position.x, 0.2 + 0.12 + 0.05, 1e-3);
}

TEST(Carrier, StopsWhatHangsFromItsRiderButDoesNotFeelIt) {
  for (const char* name : {"a tassel", "tassel"}) {  // Before and after the raft in every list.
    Rig rig = raft_rig();
    rig.bodies[1].shape.type = ShapeType::empty;
    rig.bodies.push_back({.name = name,
                          .offset = {{0.2F, 0.0F, 0.0F}},
                          .shape = sphere(0.02F),
                          .external_force = {-5.0F, 0.0F, 0.0F}});
    rig.constraints = {{.a = "rider", .b = name, .linear = within(0.3F)}};
    Player player(arm_model({0.2F, 0.0F, 0.0F}), rig);
    player.play(1.0);
    EXPECT_EQ(player.position("Base"), glm::dvec3(0.0));
    EXPECT_NEAR(player.state(name).transform.position.x, 0.1 + 0.02, 1e-3);
  }
}

/// Links of 10 g on four distance joints, let go 8 cm below their anchor. The load is in kg.
Player loaded_rope(float load) {
  Model model;
  add_chain(model, "", no_index, {}, {0.05F, -0.02F, 0.0F}, 4);
  Rig rig{.bodies = {{.name = "0", .bone = "0", .mass = 0.0F}}};
  for (int link = 1; link <= 4; ++link) {
    const std::string name = std::to_string(link);
    rig.constraints.push_back(
        {.type = ConstraintType::distance, .a = rig.bodies.back().name, .b = name});
    rig.bodies.push_back({.name = name, .bone = name, .mass = link < 4 ? 0.01F : load});
  }
  return {model, rig};
}

const double rope_length = 4.0 * std::hypot(0.05, 0.02);

TEST(DistanceChain, StaysTautUnderFiveHundredTimesALinksMass) {
  for (const float load : {1.0F, 5.0F}) {
    Player player = loaded_rope(load);
    player.play(5.0, 60.0, [&] {
      ASSERT_NEAR(glm::length(player.state("4").transform.position) / rope_length, 1.0, 1e-3);
    });
  }
}

TEST(DistanceChain, AHeavyLoadOnLightLinksNeverClimbsAboveWhereItFellFrom) {
  for (const float load : {1.0F, 20.0F}) {
    Player player = loaded_rope(load);
    player.play(5.0, 60.0, [&] {
      ASSERT_LT(player.position("4").y, -0.08);
      ASSERT_LT(glm::length(player.position("4")), rope_length + 1e-5);
      ASSERT_LT(glm::length(player.state("4").transform.position), 1.001 * rope_length);
    });
    EXPECT_EQ(player.character.counters().recoveries, 0U);
  }
}

TEST(Spin, AtTheFastestThatABodyMayTurnThrowsNoSliderOff) {
  for (const ConstraintType type : {ConstraintType::six_dof, ConstraintType::distance}) {
    Rig rig = pendulum_rig(sphere(0.02F));
    rig.constraints[0] = {.type = type, .a = "base", .b = "tip", .linear = within(0.05F)};
    Player player(arm_model({0.2F, 0.0F, 0.0F}), rig);
    player.animate = [](Player& self) {
      const auto turn = static_cast<float>(std::fmod(120.0 * self.time, 2.0 * pi));
      self.pose[0].rotation = from_rotation_vector(glm::vec3(0.0F, turn, 0.0F));
    };
    double shown = 0.0;
    player.play(3.0, 120.0, [&] { shown = std::max(shown, glm::length(player.position("Tip"))); });
    EXPECT_LT(shown, 0.26);  // The corner of its box.
    // At a radian a step the solver's own place for it is rough, but it does not run away.
    EXPECT_LT(glm::length(player.state("tip").transform.position), 3.0 * 0.26);
    EXPECT_EQ(player.character.counters().recoveries, 0U);
  }
}

}  // namespace
}  // namespace flounce::testing
