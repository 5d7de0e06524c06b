// A run with a jump in it must match the same run without.
#include <algorithm>
#include <utility>

#include "each_layer.hpp"

namespace flounce::testing {
namespace {

constexpr double jump_at = 2.01;  // s.
constexpr double unfelt = 1e-3;   // m.

/// How far a thing has come that gains speed for a second, and then keeps it.
double travel(double time, double speed) {
  return speed * (time < 1.0 ? time * time / 2.0 : time - 0.5);
}

glm::quat yaw(double degrees) { return from_euler_degrees({0.0, degrees, 0.0}); }

/// Walks the root or the hips along Z. At `jump_at` the rest of the walk is moved by `jump`.
std::function<void(Player&)> walk(bool by_root, const WorldTransform& jump = {},
                                  const std::function<void(Character&)>& announce = {}) {
  return [=, has_jumped = false](Player& self) mutable {
    WorldTransform place{{0.0, 0.0, travel(self.time, 1.5)}};
    if (self.time > jump_at) {
      const glm::dvec3 pivot(0.0, 0.0, travel(jump_at, 1.5));
      place = {pivot + jump.position + glm::dquat(jump.rotation) * (place.position - pivot),
               jump.rotation};
      if (!std::exchange(has_jumped, true) && announce) {
        announce(self.character);
      }
    }
    if (by_root) {
      self.root = place;
    } else {
      self.pose[0] = {place.position, place.rotation};
    }
  };
}

TEST_P(EachLayer, AJumpInMidWalkIsDetectedAtAnyFrameRate) {
  for (const double fps : {24.0, 60.0, 144.0}) {
    for (const bool by_root : {true, false}) {
      for (const WorldTransform& jump : {WorldTransform{{0.0, 0.0, -0.75}}, {{}, yaw(170.0)}}) {
        Player plain = moving(walk(by_root));
        Player jumped = moving(walk(by_root, jump));
        EXPECT_LT(play_apart(plain, jumped, 3.0, fps), unfelt) << fps << " fps, root " << by_root;
        EXPECT_EQ(jumped.character.counters().teleports, 1U);
        EXPECT_EQ(plain.character.counters().teleports, 0U);
      }
    }
  }
}

TEST_P(EachLayer, AJumpTooSmallToDetectIsUnfeltOnceAnnounced) {
  const WorldTransform hop{{0.06, 0.0, 0.0}, yaw(10.0)};
  const auto teleport = [](Character& character) { character.teleport(); };
  const auto strays = [](bool by_root, const std::function<void(Player&)>& animate) {
    Player plain = moving(walk(by_root));
    Player jumped = moving(animate);
    return play_apart(plain, jumped, 3.0);
  };
  EXPECT_GT(strays(false, walk(false, hop)), 5.0 * unfelt);
  EXPECT_LT(strays(true, walk(true, hop, teleport)), unfelt);
  EXPECT_LT(strays(false, walk(false, hop, teleport)), unfelt);
  EXPECT_LT(strays(false, walk(false, hop, &Character::cut)), unfelt);
}

TEST_P(EachLayer, AWalkerWhoseUpdatesWereSkippedComesBackCalmly) {
  for (const double fps : {60.0, 144.0}) {
    for (const bool by_root : {true, false}) {
      for (const double culled : {0.1, 0.2, 1.0}) {
        Player plain = moving(walk(by_root));
        Player skipped = moving(walk(by_root, {{0.0, 0.0, 1.5 * culled}}));
        EXPECT_LT(play_apart(plain, skipped, 3.0, fps), unfelt) << culled << " s at " << fps;
      }
    }
  }
}

TEST_P(EachLayer, WhatHappenedWhileItWasPausedOrSuspendedIsUnfeltThoughItHadNoUpdates) {
  const WorldTransform hop{{0.06, 0.0, 0.0}, yaw(10.0)};
  const std::array<std::function<void(Character&)>, 2> culls{
      [](Character& character) {
        character.set_paused(true);
        character.set_paused(false);
      },
      [](Character& character) {
        character.set_detail({.suspended = true});
        character.set_detail({});
      }};
  for (const auto& cull : culls) {
    Player plain = moving(walk(true));
    Player culled = moving(walk(true, hop, cull));
    EXPECT_LT(play_apart(plain, culled, 3.0), unfelt);
  }
}

TEST_P(EachLayer, AJumpThatAClipBlendsOverTwoFramesIsOneJump) {
  Player still = moving({});
  Player jumped = moving([](Player& self) {
    self.pose[0].position.x =
        2.0F * std::clamp(30.0F * static_cast<float>(self.time - 1.0), 0.0F, 1.0F);
  });
  EXPECT_LT(play_apart(still, jumped, 2.0), unfelt);
  EXPECT_EQ(jumped.character.counters().teleports, 1U);
}

TEST_P(EachLayer, ACutToAnotherSpeedGivesNoJolt) {
  // As far as each part can be, it is in a vacuum, where steady travel is the same as rest.
  Rig rig = layer_rig();
  for (BodyChain& chain : rig.body_chains) {
    chain.body.linear_damping = 0.0F;
  }
  for (Strand& strand : rig.strands) {
    strand.drag = {0.0F};
  }
  for (Cloth& cloth : rig.cloths) {
    cloth.damping = 0.0F;
  }
  Player still(layered_model(), rig);
  Player cut(layered_model(), rig);
  for (Player* player : {&still, &cut}) {
    player->character.set_medium({.density = 0.0F, .viscosity = 0.0F});
  }
  play_apart(still, cut, 0.5);
  cut.character.cut();
  cut.animate = [](Player& self) {
    self.pose[0].position.x = 3.0F * static_cast<float>(self.time - 0.5);
  };
  EXPECT_LT(play_apart(still, cut, 0.25), unfelt);
}

TEST_P(EachLayer, FastSteadyTravelIsNoJumpAtAnySize) {
  for (const auto& [speed, scale] : {std::pair(33.0, 1.0F), {4.0, 0.1F}}) {
    for (const double fps : {24.0, 30.0, 60.0}) {
      Player player =
          moving([=](Player& self) { self.root.position.z = travel(self.time, speed); });
      player.character.set_scale(glm::vec3(scale));
      player.play(2.0, fps);
      EXPECT_EQ(player.character.counters().teleports, 0U) << speed << " m/s at " << fps;
    }
  }
}

TEST(Jumps, AreMeasuredByTheModelsSize) {
  for (const float size : {0.1F, 1.0F, 10.0F}) {
    Model model = chain_model();
    for (Bone& bone : model.bones) {
      bone.rest.position *= size;
    }
    for (const float hop : {0.3F, 0.45F}) {  // Either side of a quarter of its 1.5 m.
      Player player(model, strand_rig());
      player.play(0.1);
      player.pose[0].position.x = hop * size;
      player.play(0.1);
      EXPECT_EQ(player.character.counters().teleports, hop > 0.375F ? 1U : 0U) << size;
    }
  }
}

TEST(Jumps, AStartAtFullSpeedIsMotionAndSoIsADeadStop) {
  const auto riding = [](double fps) {
    Player player(chain_model(), strand_rig());
    player.animate = [](Player& self) { self.root.position.z = 33.0 * std::min(self.time, 2.0); };
    player.play(2.0, fps);
    return player;
  };
  Player fine = riding(240.0);
  Player coarse = riding(24.0);
  EXPECT_LT(fine.position_in_root("Hair8").z, -0.4);
  EXPECT_LT(glm::distance(coarse.position_in_root("Hair8"), fine.position_in_root("Hair8")), 1e-3);
  fine.play(0.125, 240.0);
  coarse.play(0.125, 24.0);
  EXPECT_LT(glm::distance(coarse.position_in_root("Hair8"), fine.position_in_root("Hair8")), 1e-3);
  EXPECT_EQ(coarse.character.counters().teleports, 0U);
}

TEST(Jumps, ALoopBackOfAFewFramesTravelIsOneAtAnyFrameRate) {
  for (const double fps : {20.0, 30.0, 144.0}) {
    Player player(chain_model(), strand_rig());
    player.animate = [](Player& self) {
      self.pose[0].position.z =
          static_cast<float>(travel(self.time, 4.0) - (self.time > jump_at ? 0.6 : 0.0));
    };
    player.play(3.0, fps);
    EXPECT_EQ(player.character.counters().teleports, 1U) << fps;
  }
}

TEST(Jumps, LeaveNoFalseVelocityBehind) {
  const auto strays = [](const Player& player) {
    return glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1});
  };
  Player paused(chain_model(), strand_rig());
  paused.play(0.1);
  paused.character.set_paused(true);
  paused.root.position.x = 20.0;
  paused.update(1.0 / 60.0);
  paused.character.set_paused(false);
  paused.character.teleport();
  paused.play(0.05);
  EXPECT_LT(strays(paused), unfelt);

  Player announcing(chain_model(), strand_rig());
  announcing.animate = [](Player& self) { self.root.position.z = 3.0 * std::min(self.time, 1.0); };
  announcing.play(1.0);
  announcing.character.teleport();
  announcing.play(4.0, 60.0, [&] { announcing.character.teleport(); });
  EXPECT_LT(strays(announcing), unfelt);

  Player placed_late(chain_model(), strand_rig());
  placed_late.play(0.0);
  placed_late.root.position.x = 1.2;
  placed_late.play(0.05);
  EXPECT_LT(strays(placed_late), unfelt);
}

TEST(Jumps, ACutLeavesWhatStaysInTheWorldWhereItIs) {
  Rig rig = strand_rig();
  rig.bodies = {{.name = "post", .offset = {{2.0F, 0.0F, 0.0F}}, .shape = sphere(0.1F), .mass = 0}};
  Player player = zigzag_chain(rig);
  player.play(2.0, 60.0, [&] { player.character.cut(); });
  EXPECT_LT(glm::distance(player.state("post").transform.position, {2.0, 0.0, 0.0}), 1e-5);
}

INSTANTIATE_TEST_SUITE_P(Of, EachLayer,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::tissue,
                                           PartKind::cloth),
                         layer_name);

}  // namespace
}  // namespace flounce::testing
