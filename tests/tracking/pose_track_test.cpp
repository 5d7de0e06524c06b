#include "flounce/pose_track.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/allocations.hpp"
#include "support/player.hpp"
#include "support/rigs.hpp"
#include "tracking/figures.hpp"

namespace flounce::testing {
namespace {

constexpr double delay = 2.0 / 30.0;
constexpr double speed = 60.0;  // Degrees a second, and so 1° in a frame.

/// One pose from a tracker, which a test may spoil.
struct Shot {
  double time = 0.0;
  double stamp = time;
  double degrees = speed * time;
  bool is_lost = false;
};

/// A bone that turns steadily, tracked at 30 fps and drawn at 60 for 5 s.
struct Session {
  PoseTrack track{delay};
  std::vector<double> shown;  ///< Degrees, in each frame.

  explicit Session(const std::function<void(Shot&)>& spoil,
                   const std::function<double(double)>& clock = std::identity(),
                   float smoothing = 1.0F) {
    track.set_smoothing(smoothing);
    for (int frame = 0; frame < 300; ++frame) {
      Shot shot{frame / 60.0};
      if (frame % 2 == 0 && (spoil(shot), !shot.is_lost)) {
        const Transform bone{.rotation = turn(static_cast<float>(shot.degrees), {0, 1, 0})};
        track.add(shot.stamp, {.pose = {&bone, 1}});
      }
      const glm::quat q = track.at(clock(frame / 60.0)).pose[0].rotation;
      const double near = shown.empty() ? 0.0 : shown.back();
      shown.push_back(near +
                      std::remainder(glm::degrees(2.0 * std::atan2(q.y, q.w)) - near, 360.0));
    }
  }

  /// How far it is from the true motion at worst, from a time on; degrees.
  [[nodiscard]] double error_from(double time) const {
    double worst = 0.0;
    for (int frame = static_cast<int>(time * 60); frame < std::ssize(shown); ++frame) {
      const double error = std::abs(shown[frame] - speed * (frame / 60.0 - delay));
      worst = error <= worst ? worst : error;  // A NaN too.
    }
    return worst;
  }

  /// Likewise on average, after the first second.
  [[nodiscard]] double mean_error() const {
    double sum = 0.0;
    for (int frame = 60; frame < std::ssize(shown); ++frame) {
      sum += std::abs(shown[frame] - speed * (frame / 60.0 - delay));
    }
    return sum / static_cast<double>(shown.size() - 60);
  }

  [[nodiscard]] double largest_step() const {
    double largest = 0.0;
    for (std::size_t frame = 1; frame < shown.size(); ++frame) {
      largest = std::max(largest, std::abs(shown[frame] - shown[frame - 1]));
    }
    ::testing::Test::RecordProperty("largest_step", std::to_string(largest));
    return largest;
  }

  /// The root mean square of the second difference, which is what shakes a rig; degrees.
  [[nodiscard]] double jitter() const {
    double sum = 0.0;
    for (std::size_t frame = 60; frame < shown.size(); ++frame) {
      sum += std::pow(shown[frame] - 2.0 * shown[frame - 1] + shown[frame - 2], 2.0);
    }
    return std::sqrt(sum / static_cast<double>(shown.size() - 60));
  }
};

bool is_at(const Shot& shot, double time) { return std::abs(shot.time - time) < 1e-6; }

// A crossfade's steepest slope is 1.5. From 30° behind and over 0.5 s, that is under 3° a frame.
constexpr double blending_step = 3.0;

TEST(PoseTrack, BlendsOverADropout) {
  const Session session([](Shot& shot) { shot.is_lost = shot.time > 1.0 && shot.time < 1.49; });
  EXPECT_LT(session.largest_step(), blending_step);
  EXPECT_LT(session.error_from(2.1), 1e-3);
  EXPECT_EQ(session.track.counters().gaps, 1U);
}

TEST(PoseTrack, BlendsOverAStallWhosePosesComeAllAtOnce) {
  PoseTrack track(delay);
  double last = 0.0;
  for (int frame = 0, sample = 0; frame < 180; ++frame) {
    for (; (frame < 60 || frame >= 90) && 2 * sample <= frame; ++sample) {
      track.add(sample / 30.0, {.root = {{sample / 30.0, 0, 0}}});
    }
    const double x = track.at(frame / 60.0).root.position.x;
    EXPECT_LT(std::abs(x - std::exchange(last, x)), blending_step / 60.0) << frame;
  }
  EXPECT_NEAR(last, 179.0 / 60.0 - delay, 1e-9);
}

TEST(PoseTrack, DropsOneStampThatIsFarOff) {
  for (const double stamp : {1e9, 1.8, -1e9, 0.0, double{NAN}, double{INFINITY}}) {
    const Session session([&](Shot& shot) { shot.stamp = is_at(shot, 1.0) ? stamp : shot.stamp; });
    EXPECT_LT(session.error_from(0.2), 0.2) << stamp;
    EXPECT_EQ(session.track.counters().mistimed, 1U) << stamp;
    EXPECT_EQ(session.track.counters().resynchronisations, 0U) << stamp;
  }
}

TEST(PoseTrack, RecoversFromAFarStampAmongItsFirst) {
  for (const double time : {0.0, 1.0 / 30.0}) {
    const Session session([&](Shot& shot) { shot.stamp = is_at(shot, time) ? 1e9 : shot.stamp; });
    EXPECT_LT(session.error_from(1.0), 1.01) << time;
  }
}

TEST(PoseTrack, FollowsAClockThatChanges) {
  for (const double shift : {-2.0, -0.3, 0.6, 1000.0}) {
    const auto changed = [&](double time) { return time < 1.99 ? time : time + shift; };
    const auto restamp = [&](Shot& shot) { shot.stamp = changed(shot.time); };
    const Session both(restamp, changed);
    const Session trackers(restamp);
    const Session players([](Shot&) {}, changed);
    for (const Session* session : {&both, &trackers, &players}) {
      // Both clocks going ahead is a pause, after which the delay's own motion may be skipped.
      const bool may_be_pause = session != &trackers && shift > 0.0;
      EXPECT_LT(session->largest_step(), may_be_pause ? 1.01 + speed * delay : blending_step)
          << shift;
      EXPECT_LT(session->error_from(3.0), 1.01) << shift;  // Clocks are matched to a frame.
    }
    EXPECT_EQ(trackers.track.counters().resynchronisations, 1U) << shift;
  }
}

TEST(PoseTrack, FollowsAClockThatStoodStillThroughADropout) {
  const Session session([](Shot& shot) {
    shot.is_lost = shot.time > 1.0 && shot.time < 1.29;
    shot.stamp -= shot.time > 1.01 ? 8.0 / 30.0 : 0.0;
  });
  EXPECT_LT(session.largest_step(), blending_step);
  EXPECT_LT(session.error_from(2.5), 1.01);
}

TEST(PoseTrack, IgnoresAHistoryThatIsSentAgainInEachFrame) {
  PoseTrack track(delay);
  for (int frame = 0; frame < 60; ++frame) {
    for (int sample = std::max(frame - 10, 0); sample <= frame; ++sample) {
      track.add(sample / 30.0, {.root = {{sample / 30.0, 0, 0}}});
    }
    EXPECT_NEAR(track.at(frame / 30.0).root.position.x, std::max(frame / 30.0 - delay, 0.0), 1e-9);
  }
}

TEST(PoseTrack, DropsAndCountsANaNOrASpike) {
  for (const double fault : {double{NAN}, 90.0}) {
    const Session session([&](Shot& shot) { shot.degrees += is_at(shot, 1.0) ? fault : 0.0; });
    // A spike bends the curve for a frame before the next pose shows it up.
    EXPECT_LT(session.error_from(0.2), std::isnan(fault) ? 0.2 : 1.0) << fault;
    EXPECT_EQ(session.track.counters().bad, 1U);
    EXPECT_EQ(session.track.counters().samples, 150U);
  }
}

TEST(PoseTrack, BlendsOverHalfASecondOfNaNs) {
  const Session session(
      [](Shot& shot) { shot.degrees += shot.time > 1.0 && shot.time < 1.49 ? NAN : 0.0; });
  EXPECT_LT(session.largest_step(), blending_step);
  EXPECT_LT(session.error_from(2.2), 1e-3);
  EXPECT_EQ(session.track.counters().bad, 14U);
}

TEST(PoseTrack, ABoneThatStaysBadIsHeldWhileTheRestGoOnAndTheRigFeelsNothing) {
  Player player(chain_model(), strand_rig());
  PoseTrack track(delay);
  std::vector<Transform> pose = player.pose;
  const Transform good = pose[1];
  for (int sample = 0; sample < 60; ++sample) {
    const double time = sample / 30.0;
    pose[1].position.x = sample < 20 ? good.position.x : NAN;
    pose[1].rotation = sample < 30 ? good.rotation : glm::quat(0, 0, 0, 0);
    track.add(time, {.pose = pose, .root = {{time, 0, 0}}});
    const FrameInput input = track.at(time);
    player.character.update(input, 1.0 / 30.0);
    EXPECT_EQ(input.pose[1], good);
    EXPECT_NEAR(input.root.position.x, std::max(time - delay, 0.0), 1e-9);
  }
  EXPECT_EQ(track.counters().bad, 40U);
  EXPECT_EQ(player.character.counters().bad_inputs, 0U);
  EXPECT_EQ(player.character.counters().recoveries, 0U);
}

TEST(PoseTrack, FiltersNoiseWithoutFallingBehind) {
  for (const double noise : {0.1, 1.0}) {  // Degrees.
    const auto noisy = [&](float smoothing) {
      std::mt19937 random(1);
      std::normal_distribution<double> normal(0.0, noise);
      return Session([&](Shot& shot) { shot.degrees += normal(random); }, std::identity(),
                     smoothing);
    };
    RecordProperty("error", std::to_string(noisy(1.0F).mean_error() / noisy(0.0F).mean_error()));
    RecordProperty("jitter", std::to_string(noisy(1.0F).jitter() / noisy(0.0F).jitter()));
    EXPECT_LT(noisy(1.0F).jitter(), 0.5 * noisy(0.0F).jitter());
    EXPECT_LT(noisy(3.0F).jitter(), noisy(1.0F).jitter());
    EXPECT_LT(noisy(1.0F).mean_error(), noisy(0.0F).mean_error());
  }
}

TEST(PoseTrack, BriskMotionIsNotTakenForNoiseOrSpikes) {
  const ModelFile file = load_figure("new.vrm");
  for (const std::string& name : builtin_clip_names()) {
    const Clip clip = or_fail(load_clips(name, file))[0];
    PoseTrack track(0.0);
    for (int sample = 0; sample < 120; ++sample) {
      const Posed posed(*file.model, clip, std::fmod(sample / 30.0, clip.duration));
      track.add(sample / 30.0, {.pose = posed.pose});
      const std::vector shown = bone_positions(*file.model, track.at(sample / 30.0));
      for (std::size_t bone = 0; bone < shown.size(); ++bone) {
        ASSERT_THAT(shown[bone], is_near(posed.matrices[bone][3], 5e-3F)) << name << sample;
      }
    }
    EXPECT_EQ(track.counters().bad, 0U) << name;
  }
}

TEST(PoseTrack, ABlinkInANoisyFaceStillCloses) {
  PoseTrack track(delay);
  std::mt19937 random(1);
  std::uniform_real_distribution<float> noise(0.0F, 0.05F);
  float most = 0.0F;
  for (int sample = 0; sample < 90; ++sample) {
    const float weight = sample == 60 || sample == 61 ? 1.0F : noise(random);
    track.add(sample / 30.0, {.morph_weights = {&weight, 1}});
    const float shown = track.at(sample / 30.0).morph_weights[0];
    EXPECT_GE(shown, 0.0F);
    most = std::max(most, shown);
  }
  EXPECT_NEAR(most, 0.995F, 0.005F);
}

TEST(PoseTrack, ARootThatIsMovedJumpsInOneFrameAndAFastOneDoesNot) {
  PoseTrack moved(delay);
  PoseTrack fast(delay);
  for (int frame = 0; frame < 288; ++frame) {
    const double time = frame / 144.0;
    if (frame % 4 == 0) {
      moved.add(time, {.root = {{time < 1.0 ? 0.0 : 3.0, 0, 0}}});
      fast.add(time, {.root = {{300.0 * time, 0, 0}}});
    }
    EXPECT_EQ(moved.at(time).root.position.x, time - delay < 1.0 ? 0.0 : 3.0);
    EXPECT_NEAR(fast.at(time).root.position.x, 300.0 * (time - delay), time < 0.2 ? 25.0 : 1e-9);
  }
}

TEST(PoseTrack, AllocatesOnlyForItsFirstPoseWhateverTheTrackerDoes) {
  PoseTrack track(delay);
  std::vector<Transform> pose(20);
  std::mt19937 random(1);
  track.add(0.0, {.pose = pose});
  std::ignore = track.at(0.0);
  const std::size_t before = allocation_count();
  for (int frame = 1; frame < 2000; ++frame) {
    pose[0].position.x = random() % 50 == 0 ? NAN : static_cast<float>(random() % 9);
    if (frame % 200 < 170 && random() % 3 > 0) {
      track.add(random() % 50 == 0 ? 1e6 : frame % 700 / 120.0, {.pose = pose});
    }
    std::ignore = track.at(frame / 120.0);
  }
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace flounce::testing
