// Tissue on a clock that is uneven, stalls, lags or runs for long.
#include <random>

#include "flounce/pose_track.hpp"
#include "support/allocations.hpp"
#include "tissue/flesh.hpp"

namespace flounce::testing {
namespace {

TEST(Clock, UnevenFramesLeavePressedSkinStill) {
  for (const double depth : {0.04, 0.07}) {  // The second is past the distance limit.
    Flesh flesh;
    flesh.press(sphere(0.06F), 0.06, depth);
    std::mt19937 random(7);
    std::uniform_real_distribution frame(0.008, 0.033);
    for (int count = 0; count < 500; ++count) {  // About 10 s.
      flesh.update(frame(random));
    }
    EXPECT_GT(flesh.largest_offset(), 0.03F);
    const std::vector<glm::vec3> settled = flesh.skin();
    for (int count = 0; count < 250; ++count) {
      flesh.update(frame(random));
      ASSERT_LT(farthest_apart(flesh.skin(), settled), 1e-4F) << depth;
    }
  }
}

TEST(Clock, LongFramesAreCappedAndDoNotThrash) {
  constexpr double speed = 3.0;
  for (const double frame : {0.5, 5.0}) {
    Flesh flesh;
    const auto travel = [&](double /*time*/) { flesh.root.position.z += speed / 60.0; };
    flesh.run(4.0, travel);
    const std::uint64_t steps = flesh.character.counters().steps;
    flesh.root.position.z += speed * frame;
    flesh.update(frame);
    EXPECT_EQ(flesh.character.counters().steps - steps, 12U);
    flesh.run(1.0, [&](double time) {
      ASSERT_LT(flesh.largest_offset(), 1e-3F) << frame;
      travel(time);
    });
  }
}

TEST(Clock, TimestampedTrackingMatchesSmoothInputAfterItsDelay) {
  constexpr double delay = 2.0 / 30.0;
  const auto sway = [](double time) {
    return WorldTransform{{0.0, time > 0.0 ? 0.15 * (1.0 - std::cos(6.0 * time)) : 0.0, 0.0}};
  };
  Flesh smooth;
  Flesh tracked;
  PoseTrack track(delay);
  int sample = 0;
  float furthest = 0.0F;
  for (int frame = 1; frame <= 3 * 144; ++frame) {
    const double time = frame / 144.0;
    for (; sample / 30.0 <= time; ++sample) {
      track.add(sample / 30.0, {.pose = tracked.pose, .root = sway(sample / 30.0)});
    }
    smooth.root = sway(time - delay);
    tracked.root = track.at(time).root;
    smooth.update(1.0 / 144.0);
    tracked.update(1.0 / 144.0);
    furthest = std::max(furthest, smooth.largest_offset());
    ASSERT_LT(farthest_apart(smooth.skin(), tracked.skin()), 2e-3F) << time;
  }
  EXPECT_GT(furthest, 4e-3F);
}

TEST(Clock, ATeleportThatResetsStartsAgainAtRest) {
  Flesh flesh;
  flesh.shake();
  EXPECT_GT(flesh.largest_offset(), 3e-3F);
  flesh.root.position.x += 40.0;
  flesh.character.teleport(Teleport::reset);
  flesh.update(1.0 / 60.0);
  flesh.run(0.1, [&](double time) { ASSERT_LT(flesh.largest_offset(), 1e-5F) << time; });
}

TEST(Clock, AHundredThousandFramesNeitherDriftNorAllocate) {
  Flesh flesh(soft_rig(), ball_model(6));
  const std::size_t before = allocation_count();
  for (int frame = 1; frame <= 100'000; ++frame) {
    flesh.root.position.y = 0.1 * std::sin(frame / 6.0);
    flesh.update(1.0 / 60.0);
  }
  EXPECT_EQ(allocation_count(), before);
  EXPECT_GT(flesh.largest_offset(), 1e-3F);
  flesh.run(5.0);
  EXPECT_LT(flesh.largest_offset(), 1e-4F);
  EXPECT_EQ(flesh.character.counters().recoveries, 0U);
}

}  // namespace
}  // namespace flounce::testing
