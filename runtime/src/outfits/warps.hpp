#pragma once

#include <span>
#include <vector>

#include "outfits/mannequin.hpp"

namespace flounce::tailoring {

/// An affine map from one model at rest to another, which holds near one bone.
struct Warp {
  glm::vec3 from{0.0F};
  glm::vec3 to{0.0F};
  glm::quat rotation = no_rotation;
  glm::mat3 linear{1.0F};  ///< The rotation, with a scale and a stretch.
  float girth = 1.0F;      ///< The scale across the bone, for radii.

  [[nodiscard]] glm::vec3 point(const glm::vec3& source) const {
    return to + linear * (source - from);
  }
  [[nodiscard]] glm::mat4 matrix() const;

  /// Turns and scales evenly.
  void set(const glm::quat& turn, float scale);
  /// Stretches along a line until it becomes another. Lines far apart in length change nothing.
  void stretch(const glm::vec3& line, const glm::vec3& wanted);
  /// Turns the least that lays the one along the other, and then stretches.
  void aim(const glm::vec3& line, const glm::vec3& wanted);
};

/// A warp for each bone of the source, from where the joints are. `twins` are match_main_bones'.
/// `facing` and `scale` hold wherever the joints say no more.
[[nodiscard]] std::vector<Warp> find_warps(const Mannequin& source, const Mannequin& target,
                                           std::span<const Index> twins, const glm::quat& facing,
                                           float scale);

[[nodiscard]] bool is_trunk_role(const std::string& role);

/// The role at the far end of the limb that a role begins, or "".
[[nodiscard]] std::string next_role(const std::string& role);

}  // namespace flounce::tailoring
