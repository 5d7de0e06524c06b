#pragma once

#include <span>
#include <vector>

#include "assets/clips/body_outline.hpp"

// Lengths are the target's, in metres, and turns are in the figure's axes.
namespace flounce {

/// One arm at one time, turned as the source's is.
struct ArmPose {
  glm::vec3 shoulder{0.0F};
  glm::vec3 elbow{0.0F};
  glm::vec3 wrist{0.0F};
  glm::vec3 hand{0.0F};     ///< Where it points, as long as the forearm.
  std::vector<Rigid> body;  ///< Where each of the body's parts is.
};

/// The turns to add at an arm's joints. The elbow's is applied first.
struct ArmCorrection {
  glm::quat shoulder = no_rotation;
  glm::quat elbow = no_rotation;
};

/// For each time of a clip, what keeps an arm outside the body. One that is clear needs nothing.
[[nodiscard]] std::vector<ArmCorrection> space_arm(std::span<const ArmPose> poses,
                                                   std::span<const float> times,
                                                   std::span<const ArmBall> balls,
                                                   std::span<const BodyPart> body);

}  // namespace flounce
