#include <sstream>

#include "assets/puppet.hpp"
#include "assets/skeletons.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;

constexpr int capture_frames = 121;
constexpr double capture_step = 1.0 / 30.0;  // s.

/// A Puppet's motion, whose hips sway over feet that stand apart, one before the other.
/// `lift(seconds)` raises all of it.
template <typename Lift>
std::string swaying_bvh(const Lift& lift, bool begins_in_t_pose = false) {
  const std::string still = Puppet{}.bvh();
  std::ostringstream text;
  text << still.substr(0, still.find("MOTION")) << "MOTION\nFrames: " << capture_frames
       << "\nFrame Time: " << capture_step << '\n';
  for (int frame = 0; frame < capture_frames; ++frame) {
    const float posed = begins_in_t_pose && frame == 0 ? 0.0F : 1.0F;
    const auto time = static_cast<float>(frame * capture_step);
    const glm::vec2 hip(0.1F * std::sin(2 * time), 0.68F + 0.1F * std::cos(3 * time));  // Z and Y.
    text << "0 " << hip.y + 0.1F + lift(time) << ' ' << hip.x;
    for (int joint = 0; joint < 11; ++joint) {  // The trunk and the arms, of which the left hangs.
      text << ' ' << (joint == 5 ? -80 * posed : 0) << " 0 0";
    }
    for (const float ankle : {0.2F, -0.2F}) {
      const glm::vec2 leg = hip - glm::vec2(ankle, 0.1F);
      const float slant = posed * glm::degrees(std::atan2(leg.x, leg.y));
      const float fold = posed * glm::degrees(std::acos(glm::length(leg) / 0.8F));
      text << " 0 0 " << slant - fold << " 0 0 " << 2 * fold << " 0 0 " << -slant - fold;
    }
    text << '\n';
  }
  return text.str();
}

Clip clip_for(const Model& model, const std::string& bvh) {
  return or_fail(load_clips(ScratchFolder().write("sway.bvh", bvh), model)).at(0);
}

float no_lift(float /*seconds*/) { return 0.0F; }

TEST(FootPlanting, LegsOfOtherProportionsNeitherSlideNorLeaveTheFloor) {
  for (const float knee_height : {0.38F, 0.62F}) {
    const Model model = skeleton_of(plain_figure(knee_height, 0.2F));
    const Clip clip = clip_for(model, swaying_bvh(no_lift));
    const Posed first(model, clip);
    for (int frame = 0; frame < capture_frames; ++frame) {
      const Posed posed(model, clip, frame * capture_step);
      for (const std::string side : {"Left", "Right"}) {
        const vec3 start = first.position(side + "Foot");
        const vec3 knee = posed.position(side + "Leg");
        ASSERT_THAT(posed.position(side + "Foot"), is_near(vec3(start.x, 0.1F, start.z), 1e-3F));
        ASSERT_NEAR(glm::distance(knee, posed.position(side + "Foot")), knee_height - 0.1F, 1e-5);
        ASSERT_GT(glm::cross(direction(posed, side + "UpLeg", side + "Leg"),
                             direction(posed, side + "Leg", side + "Foot"))
                      .x,
                  0.0F)
            << "the knee bends forward";
      }
    }
  }
}

TEST(FootPlanting, ADriftingFloorIsLevelledAndAJumpIsKept) {
  const auto jump = [](float time) { return std::max(0.3F - 5 * (time - 2) * (time - 2), 0.0F); };
  const Model model = skeleton_of(plain_figure());
  const Clip clip =
      clip_for(model, swaying_bvh([&](float time) { return 3.0F + 0.008F * time + jump(time); }));
  for (const float time : {0.0F, 1.0F, 2.0F, 3.0F}) {
    // Under the jump the floor is unseen, and drifts by 8 mm a second for a quarter of a second.
    EXPECT_NEAR(Posed(model, clip, time).position("LeftFoot").y, 0.1F + jump(time), 2.5e-3) << time;
  }
}

TEST(FootPlanting, OnOneLegEveryLimbKeepsItsDirection) {
  const Model model = skeleton_of(plain_figure(0.6F, 0.2F));
  const glm::quat fold = about({1, 0, 0}, 60);
  const Puppet actor{.turns = {{"leftUpperLeg", glm::conjugate(fold)},
                               {"leftLowerLeg", fold},
                               {"rightUpperLeg", about({1, 0, 0}, -90)}},
                     .step = {0, -0.2, 0}};  // The left thigh loses half of its 0.4 m of height.
  std::string bvh = actor.bvh();
  bvh.replace(bvh.find("Time: 1"), 7, "Time: 0.04");  // Too short for a sample between the keys.
  const Posed posed(model, clip_for(model, bvh), 1.0);
  EXPECT_THAT(direction(posed, "LeftUpLeg", "LeftLeg"),
              is_near(vec3(0, -0.5, std::sqrt(0.75)), 1e-4F));
  EXPECT_THAT(direction(posed, "LeftLeg", "LeftFoot"), is_near(vec3(0, -1, 0), 1e-4F));
  EXPECT_THAT(direction(posed, "RightUpLeg", "RightFoot"), is_near(vec3(0, 0, 1), 1e-4F));
  EXPECT_NEAR(posed.position("LeftFoot").y, 0.1, 1e-4);
}

TEST(MotionCapture, ItsFrameOfCalibrationIsNotPlayed) {
  const Model model = skeleton_of(plain_figure());
  const Posed posed(model, clip_for(model, swaying_bvh(no_lift, true)));
  EXPECT_THAT(direction(posed, "LeftArm", "LeftHand"),
              is_near(about({0, 0, 1}, -80) * vec3(1, 0, 0), 1e-4F));
}

}  // namespace
}  // namespace flounce::testing
