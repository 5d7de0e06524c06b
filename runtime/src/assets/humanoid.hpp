#pragma once

#include <span>
#include <string>

#include "flounce/model_file.hpp"
#include "model/bone_frame.hpp"

namespace flounce {

/// The bone that plays a role, or no_index.
[[nodiscard]] inline Index bone_in(const Humanoid& humanoid, const std::string& role) {
  const auto found = humanoid.find(role);
  return found != humanoid.end() ? found->second : no_index;
}

/// Finds the head, hands and feet by their usual English names, and the rest from the tree between
/// them. Empty unless there is a whole figure.
[[nodiscard]] Humanoid guess_humanoid(const Model& model);

[[nodiscard]] std::vector<BoneFrame> frames_of(const Model& model, std::span<const Transform> pose);

/// A humanoid as it would stand in VRM's T-pose: upright, facing +Z, arms level and legs straight.
struct TPose {
  glm::quat facing = no_rotation;    ///< Takes the model's axes to those of the T-pose.
  std::vector<glm::quat> rotations;  ///< Of every bone, in the T-pose's axes.
  float largest_turn = 0.0F;         ///< How far an arm or a leg was from it; radians.
  bool was_standing = true;          ///< Its legs led away from its spine, as a fox's do not.
  bool was_moving = false;  ///< It was a frame of a clip, as the rest pose of many an FBX is.
};

/// Straightens a pose. An arm or a leg within `leeway` radians is taken as straight already.
/// `faces_backward` decides only where the bones do not show which side is left.
[[nodiscard]] TPose to_t_pose(const Model& model, const Humanoid& humanoid,
                              std::span<const BoneFrame> pose, bool faces_backward, float leeway);

}  // namespace flounce
