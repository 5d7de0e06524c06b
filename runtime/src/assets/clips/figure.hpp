#pragma once

#include <algorithm>

#include "assets/clips/humanoid.hpp"

namespace flounce {

/// A humanoid in the pose that its motion is measured from. Its points and rotations are in the
/// T-pose's axes: Y up, and facing +Z.
struct Figure {
  const Model& model;
  const Humanoid& roles;
  std::vector<BoneFrame> frames;  ///< In the model's axes.
  TPose t_pose;

  /// `faces_backward` and `leeway` are as for to_t_pose.
  Figure(const Model& of, const Humanoid& humanoid, bool faces_backward, float leeway,
         std::span<const Transform> pose)
      : model(of),
        roles(humanoid),
        frames(frames_of(of, pose, {})),
        t_pose(to_t_pose(of, humanoid, frames, faces_backward, leeway)) {}

  [[nodiscard]] bool has_legs() const {
    return std::ranges::all_of(std::array{"hips", "leftUpperLeg", "leftLowerLeg", "leftFoot",
                                          "rightUpperLeg", "rightLowerLeg", "rightFoot"},
                               [&](const char* role) { return roles.contains(role); }) &&
           std::isnormal(leg_length());
  }

  [[nodiscard]] glm::vec3 at(Index bone) const { return t_pose.facing * frames[bone].position; }
  [[nodiscard]] glm::vec3 at(const std::string& role) const { return at(roles.at(role)); }

  /// Turns a bone from this pose to the T-pose.
  [[nodiscard]] glm::quat straightening(Index bone) const {
    return t_pose.rotations[bone] * glm::conjugate(t_pose.facing * frames[bone].rotation);
  }

  /// From hip to ankle, as the mean of both legs.
  [[nodiscard]] float leg_length() const {
    float both = 0.0F;
    for (const std::string& side : humanoid_sides) {
      both += glm::distance(at(side + "UpperLeg"), at(side + "LowerLeg")) +
              glm::distance(at(side + "LowerLeg"), at(side + "Foot"));
    }
    return both / 2.0F;
  }
};

}  // namespace flounce
