// The stage knows where its clips jump, however little, and the rig must not feel it.
#include "base/math.hpp"
#include "swing_folder.hpp"

namespace flounce::testing {
namespace {

/// Takes the bone Top through these places along X.
std::shared_ptr<const Clip> sliding(const std::vector<std::pair<float, float>>& keys) {
  BoneTrack track;
  for (const auto& [time, x] : keys) {
    track.position.times.push_back(time);
    track.position.values.emplace_back(x, 1.0F, 0.0F);
  }
  return std::make_shared<const Clip>(Clip{.duration = keys.back().first, .bones = {track}});
}

class ClipJumps : public ::testing::Test {
 protected:
  Stage playing(std::shared_ptr<const Clip> clip) {
    Stage stage = folder_.stage("");
    stage.set_clip(0, std::move(clip));
    stage.reset();
    return stage;
  }

  /// The widest angle between the two swings' arms as they play on; rad.
  static float play_apart(Stage& first, Stage& second, double until, double fps) {
    float widest = 0.0F;
    while (first.time() < until) {
      for (Stage* stage : {&first, &second}) {
        stage->advance_to(static_cast<double>(stage->frame() + 1) / fps);
      }
      const glm::quat between = glm::conjugate(first.characters()[0].pose()[1].rotation) *
                                second.characters()[0].pose()[1].rotation;
      widest = std::max(widest, 2.0F * std::abs(between.z));
    }
    return widest;
  }

  static std::uint64_t teleports(const Stage& stage) {
    return stage.characters()[0].counters().teleports;
  }

 private:
  SwingFolder folder_;
};

TEST_F(ClipJumps, AShortStrideLoopsAsIfItWentOn) {
  for (const double fps : {24.0, 60.0, 144.0}) {
    Stage looping = playing(sliding({{0.0F, 0.0F}, {0.7F, 0.07F}}));
    Stage going_on = playing(sliding({{0.0F, 0.0F}, {7.0F, 0.7F}}));
    EXPECT_LT(play_apart(looping, going_on, 2.5, fps), 1e-3F) << fps;
    EXPECT_EQ(teleports(looping), 3U);
  }
}

TEST_F(ClipJumps, ACycleThatJoinsUpIsNoJump) {
  Stage stage = playing(sliding({{0.0F, 0.0F}, {0.25F, 0.1F}, {0.5F, 0.0F}}));
  play_to(stage, 120);
  EXPECT_EQ(teleports(stage), 0U);
}

TEST_F(ClipJumps, ACutBetweenTwoKeysIsUnfeltHoweverManyFramesShowIt) {
  for (const double fps : {24.0, 60.0, 240.0}) {
    Stage cut = playing(sliding({{0.0F, 0.0F}, {1.0F, 0.0F}, {1.033F, 0.11F}, {9.0F, 0.11F}}));
    Stage still = playing(nullptr);
    EXPECT_LT(play_apart(cut, still, 2.0, fps), 1e-3F) << fps;
  }
}

TEST_F(ClipJumps, NorIsAChangeOfClipOrARootThatIsLetGo) {
  Stage changed = playing(nullptr);
  Stage still = playing(nullptr);
  changed.set_root(0, WorldTransform{{0.1, 0.0, 0.0}});
  changed.reset();
  play_apart(changed, still, 1.0, 60.0);
  changed.set_clip(0, sliding({{0.0F, 0.1F}, {9.0F, 0.1F}}));
  EXPECT_LT(play_apart(changed, still, 1.5, 60.0), 1e-3F);
  changed.set_root(0, std::nullopt);
  EXPECT_LT(play_apart(changed, still, 2.0, 60.0), 1e-3F);
}

}  // namespace
}  // namespace flounce::testing
