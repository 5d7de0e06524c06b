#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// A bone in the space of the whole character.
struct BoneFrame {
  glm::vec3 position{0.0F};
  glm::quat rotation = no_rotation;
  glm::mat3 linear{1.0F};  ///< Rotation and scale together; may shear.
  glm::vec3 signs{1.0F};   ///< -1 on each of its own axes that a negative scale has flipped.

  [[nodiscard]] Rigid rigid() const { return {position, rotation}; }
  [[nodiscard]] glm::vec3 point(const glm::vec3& local) const { return position + linear * local; }

  /// The length of each of its axes.
  [[nodiscard]] glm::vec3 scale() const {
    return {glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])};
  }

  [[nodiscard]] BoneFrame child(const Transform& local) const {
    glm::mat3 axes = linear * glm::mat3_cast(local.rotation);
    for (int axis = 0; axis < 3; ++axis) {
      axes[axis] *= local.scale[axis];
    }
    return {point(local.position), rotation * mirrored(local.rotation, signs), axes,
            signs * signs_of(local.scale)};
  }
};

/// Every bone of a pose that hangs from `root`.
[[nodiscard]] std::vector<BoneFrame> frames_of(const Model& model, std::span<const Transform> pose,
                                               const BoneFrame& root);

/// Every bone at rest, in model space.
[[nodiscard]] std::vector<BoneFrame> rest_frames(const Model& model);

/// A point in a bone's own units; its origin, if the bone is scaled to nothing.
[[nodiscard]] glm::vec3 seen_from(const BoneFrame& bone, const glm::vec3& point);

/// What takes the axes `from` to `to`, less the identity: exactly zero where they are the same, and
/// zero where `from` is flat.
[[nodiscard]] glm::mat3 change_between(const glm::mat3& from, const glm::mat3& to);

/// A length in metres along a bone's axes, as a point in the bone's own units. Rig lengths mean
/// metres whatever scale the bone carries at rest.
[[nodiscard]] glm::vec3 to_bone_units(const BoneFrame& rest, const glm::vec3& metres);

}  // namespace flounce
