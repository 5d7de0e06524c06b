#pragma once

#include <array>
#include <span>
#include <string>

#include "flounce/model_file.hpp"
#include "model/bone_frame.hpp"

namespace flounce {

/// What the roles of each side begin with.
inline const std::array<std::string, 2> humanoid_sides{"left", "right"};

/// The bone that plays a role, or no_index.
[[nodiscard]] inline Index bone_in(const Humanoid& humanoid, const std::string& role) {
  const auto found = humanoid.find(role);
  return found != humanoid.end() ? found->second : no_index;
}

/// Finds the head, hands and feet by their usual English or Japanese names, and the rest from the
/// tree between them. The roles in `known` stand as given. Empty unless there is a whole figure.
[[nodiscard]] Humanoid guess_humanoid(const Model& model, const Humanoid& known = {});

/// The head and the limbs of a skeleton that rests upright, whatever its names. Empty unless it has
/// a pair of legs, a pair of arms and a head.
[[nodiscard]] Humanoid limbs_by_shape(const Model& model);

/// The lowest bone that both are at or below, or no_index.
[[nodiscard]] Index fork_of(const Model& model, Index a, Index b);

/// Whether each bone has a role, or is above one that has.
[[nodiscard]] std::vector<bool> bones_of_figure(const Model& model, const Humanoid& humanoid);

/// For each bone, the sum of its weights over all vertices.
[[nodiscard]] std::vector<float> skin_weights(const Model& model);

/// A humanoid as it would stand in VRM's T-pose: upright, facing +Z, arms level and legs straight.
struct TPose {
  glm::quat facing = no_rotation;    ///< Takes the model's axes to those of the T-pose.
  std::vector<glm::quat> rotations;  ///< Of every bone, in the T-pose's axes.
  float largest_turn = 0.0F;         ///< How far an arm or a leg was from it; radians.
  bool was_standing = true;          ///< Its legs led away from its spine, as a fox's do not.
  bool was_moving = false;  ///< It was a frame of a clip, as the rest pose of many an FBX is.
};

/// VRM defines a T-pose by eye, so between two of its files a limb that is this near is in it; rad.
inline constexpr float vrm_leeway = glm::radians(20.0F);

/// Straightens a pose. An arm or a leg within `leeway` radians is taken as straight already.
/// `faces_backward` decides only where the bones do not show which side is left.
[[nodiscard]] TPose to_t_pose(const Model& model, const Humanoid& humanoid,
                              std::span<const BoneFrame> pose, bool faces_backward, float leeway);

/// The nearest rotation that lays each axis on an axis.
[[nodiscard]] glm::quat squared_up(const glm::quat& rotation);

}  // namespace flounce
