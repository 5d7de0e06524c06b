#include <gtest/gtest.h>

#include <random>

#include "each_chain.hpp"
#include "flounce/pose_track.hpp"
#include "support/allocations.hpp"
#include "support/threads.hpp"

namespace flounce::testing {
namespace {

Body back_ball(float depth) {
  return {.name = "back",
          .bone = "Head",
          .offset = {{0.01F, -0.25F, depth}},
          .shape = sphere(0.1F),
          .mass = 0.0F};
}

TEST_P(EachChain, TipsAgreeAtAnyFrameRate) {
  for (const double fps : {30.0, 90.0, 144.0, 240.0}) {
    Player reference = zigzag_chain(layer_rig());
    Player player = zigzag_chain(layer_rig());
    for (int sixth = 0; sixth < 30; ++sixth) {
      reference.play(1.0 / 6.0, 60.0);
      player.play(1.0 / 6.0, fps);
      ASSERT_LT(glm::distance(player.position("Hair8"), reference.position("Hair8")), 1e-3) << fps;
    }
  }
}

TEST_P(EachChain, AnimatedBonesAreInterpolatedLikeTheRoot) {
  Player by_root = zigzag_chain(layer_rig());
  Player by_bone(chain_model(), layer_rig());
  by_bone.animate = [](Player& self) { self.pose[0].position = zigzag(self.time).position; };
  by_root.play(2.0, 240.0);
  by_bone.play(2.0, 30.0);
  EXPECT_LT(glm::distance(by_root.position("Hair8"), by_bone.position("Hair8")), 1e-4);
}

TEST_P(EachChain, SteadyTravelShowsNoGapOrRipple) {
  Player player(chain_model(), layer_rig());
  player.animate = [](Player& self) { self.root.position.z = 5.0 * self.time; };
  player.play(12.0, 144.0);
  const glm::dvec3 tip = player.position_in_root("Hair8");
  EXPECT_LT(tip.z, -0.2);
  player.play(2.0, 144.0, [&] {
    ASSERT_LT(glm::distance(player.position_in_root("Hair0"), {0.0, 1.5, -0.1}), 1e-4);
    ASSERT_LT(glm::distance(player.position_in_root("Hair8"), tip), 0.25e-3);
  });
}

TEST_P(EachChain, UnevenFramesLeaveAChainStillOnAColliderOrALimit) {
  Rig on_ball = layer_rig();
  on_ball.bodies = {back_ball(-0.02F)};
  Rig on_box = on_ball;
  on_box.bodies[0].shape = box({0.3F, 0.1F, 0.2F});
  Rig on_limit = layer_rig();
  on_limit.settings.gravity = {7.0F, -7.0F, 3.0F};
  std::vector rigs{on_ball, on_box, on_limit};
  if (is_strand()) {
    rigs[0].strands[0].colliders = rigs[1].strands[0].colliders = {{"back"}};
    rigs[2].strands[0].max_angle = {1.0F};
    rigs.push_back(rigs[0]);
    rigs[3].strands[0].collide_segments = false;
    rigs[3].settings.step_rate = 60.0F;
  } else {
    rigs[2].body_chains[0].constraint.angular = within(5.0F);
  }
  for (const Rig& rig : rigs) {
    Player player(chain_model(), rig);
    std::mt19937 random(7);
    std::uniform_real_distribution frame(0.008, 0.033);
    while (player.time < 10.0) {
      player.update(frame(random));
    }
    const glm::dvec3 tip = player.position("Hair8");
    EXPECT_GT(glm::distance(tip, {0.0, 1.1, -0.1}), 0.01);
    while (player.time < 15.0) {
      player.update(frame(random));
      ASSERT_LT(glm::distance(player.position("Hair8"), tip), 1e-4);
    }
  }
}

TEST_P(EachChain, UpdatesOfNoTimeHoldTheOutputAndChangeNothing) {
  Player plain = zigzag_chain(layer_rig());
  Player held = zigzag_chain(layer_rig());
  plain.play(3.0, 144.0);
  held.play(0.5, 144.0);
  const glm::dvec3 tip = held.position_in_root("Hair8");
  std::vector<Transform> moved = held.pose;
  moved[1].position.x += 0.3F;
  held.character.update({moved, {}, {{500.0, 0.0, 0.0}}}, 0.0);
  EXPECT_LT(glm::distance(held.position_in_root("Hair8"), tip + glm::dvec3(0.3, 0.0, 0.0)), 1e-6);
  held.play(2.5, 144.0, [&] { held.update(0.0); });
  EXPECT_TRUE(identical(plain, held));
}

TEST_P(EachChain, TimestampedTrackingMatchesSmoothInputAfterItsDelay) {
  constexpr double delay = 2.0 / 30.0;
  const auto perform = [](Player& player, double time) {
    const double sway = time > 0.0 ? 1.0 - std::cos(4.0 * time) : 0.0;
    player.root = {{0.15 * sway, 0.0, 0.05 * sway}, from_euler_degrees({0.0, 20.0 * sway, 0.0})};
    player.pose[1].rotation = from_euler_degrees({10.0 * sway, 0.0, 0.0});
  };
  Player smooth(chain_model(), layer_rig());
  smooth.animate = [&](Player& self) { perform(self, self.time - delay); };
  Player tracker(chain_model(), {});
  Player tracked(chain_model(), layer_rig());
  PoseTrack track(delay);
  tracked.animate = [&, sample = 0](Player& self) mutable {
    for (; sample / 30.0 <= self.time; ++sample) {
      perform(tracker, sample / 30.0);
      track.add(sample / 30.0, {.pose = tracker.pose, .root = tracker.root});
      track.add(sample / 30.0 - 0.01, {});  // Late, so ignored.
    }
    const FrameInput input = track.at(self.time);
    self.pose.assign(input.pose.begin(), input.pose.end());
    self.root = input.root;
  };
  tracked.play(0.0);
  smooth.play(5.0, 144.0, [&] {
    tracked.update(1.0 / 144.0);
    ASSERT_LT(glm::distance(tracked.position("Hair8"), smooth.position("Hair8")), 2e-3);
  });
}

TEST_P(EachChain, LongFramesAreCappedAndDoNotThrash) {
  const auto travelling = [&] {
    Player player(chain_model(), layer_rig());
    player.animate = [](Player& self) { self.root.position.z = 3.0 * self.time; };
    player.play(10.0);
    return player;
  };
  for (const double frame : {0.5, 5.0}) {
    Player player = travelling();
    const glm::dvec3 tip = player.position_in_root("Hair8");
    const std::uint64_t steps = player.character.counters().steps;
    player.update(frame);
    EXPECT_EQ(player.character.counters().steps - steps, 12U);
    EXPECT_EQ(player.character.counters().capped_updates, 1U);
    player.play(1.0, 60.0,
                [&] { ASSERT_LT(glm::distance(player.position_in_root("Hair8"), tip), 1e-3); });
  }
}

TEST(Time, AHitchDoesNotSqueezeTheAnimationIntoAMoment) {
  Player player(chain_model(), chain_rig());
  player.play(1.0);
  player.pose[1] = {{0.8F, 1.5F, 0.0F}, from_euler_degrees({0.0F, 170.0F, 0.0F})};
  player.update(5.0);
  // The head moves at 0.16 m/s, and its turn adds 0.06 m/s at the hair.
  player.play(1.0, 60.0,
              [&] { ASSERT_LT(glm::length(player.state("hair.Hair7").linear_velocity), 0.5F); });
}

TEST_P(EachChain, ResetAndThreadsGiveTheSameBits) {
  Rig rig = layer_rig();
  rig.bodies = {back_ball(0.0F)};
  Player fresh = zigzag_chain(rig);
  fresh.play(2.0);

  Player reused = zigzag_chain(rig);
  reused.play(1.3, 47.0);
  reused.character.set_paused(true);  // Nor does the end of a pause outlast a reset.
  reused.character.set_paused(false);
  reused.character.reset();
  reused.time = 0.0;
  reused.update(0.0);
  reused.play(2.0);
  EXPECT_TRUE(identical(fresh, reused));

  std::vector<Character> crowd;
  crowd.reserve(4);
  for (int i = 0; i < 4; ++i) {
    crowd.emplace_back(fresh.character.blueprint(), solver_under_test);
  }
  double time = 0.0;
  for (int frame = 0; frame <= 120; ++frame, time += 1.0 / 60.0) {
    update_all(crowd, std::vector(4, FrameInput{.root = zigzag(time)}), 1.0 / 60.0,
               on_a_thread_each);
  }
  for (const Character& character : crowd) {
    EXPECT_TRUE(std::ranges::equal(character.pose(), fresh.character.pose()));
  }
}

TEST_P(EachChain, WarmUpIsTimeOnAStillPose) {
  Rig rig = layer_rig();
  rig.settings.gravity.x = 5.0F;
  Player waited(chain_model(), rig);
  waited.play(1.5);
  Player warmed(chain_model(), rig);
  warmed.character.warm_up(1.5);
  warmed.update(0.0);
  EXPECT_GT(warmed.position("Hair8").x, 0.05);
  EXPECT_LT(pose_difference(waited, warmed), 1e-3);
}

TEST_P(EachChain, APausedRigRidesAlongAndResumesWithoutAKick) {
  Player plain = zigzag_chain(layer_rig());
  Player paused = zigzag_chain(layer_rig());
  plain.play(0.5);
  paused.play(0.5);
  plain.animate = paused.animate = {};
  paused.character.set_paused(true);
  paused.root.position.x += 0.5;
  paused.pose[1].position.y += 0.3F;
  paused.play(1.0);
  EXPECT_LT(pose_difference(plain, paused), 1e-3);
  paused.character.set_paused(false);
  plain.play(0.5);
  paused.play(0.5);
  EXPECT_LT(pose_difference(plain, paused), 0.1);
}

TEST_P(EachChain, AHundredThousandFramesNeitherDriftNorAllocate) {
  Rig rig = layer_rig();
  rig.bodies = {back_ball(0.0F)};
  Player player = zigzag_chain(rig);
  player.character.set_props({{{"ground", {.type = ShapeType::plane}}}});
  player.props = {{{0.0, 1.13, 0.0}}};
  const std::size_t before = allocation_count();
  player.play(50'000 / 60.0);
  player.character.set_bone_scale(1, glm::vec3(0.5F));
  player.character.teleport(Teleport::reset);
  player.play(50'000 / 60.0);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(player.character.counters().recoveries, 0U);
  for (std::size_t bone = 2; bone < player.pose.size(); ++bone) {
    const Transform& local = player.character.pose()[bone];
    EXPECT_LT(glm::distance(local.position, player.pose[bone].position), 1e-6F);
    EXPECT_NEAR(glm::length(local.rotation), 1.0F, 1e-6F);
    EXPECT_EQ(local.scale, glm::vec3(1.0F));
  }
}

INSTANTIATE_TEST_SUITE_P(Of, EachChain, ::testing::Values(PartKind::body, PartKind::strand),
                         [](const auto& kind) {
                           return kind.param == PartKind::body ? "Bodies" : "Strands";
                         });

}  // namespace
}  // namespace flounce::testing
