#pragma once

#include "flounce/glm.hpp"

// Metres, kilograms and seconds; right-handed, Y up. Plain values that own what they hold: any
// threads may read one while none writes it. The functions keep no argument, and may run on any
// threads at once.
namespace flounce {

/// A bone in its parent: scaled, then turned, then moved.
struct Transform {
  glm::vec3 position{0.0F};  ///< m.
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
  glm::vec3 scale{1.0F};

  bool operator==(const Transform&) const = default;
};

/// A place in the world. The position is double so that it stays exact far from the origin.
struct WorldTransform {
  glm::dvec3 position{0.0};  ///< m.
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};

  bool operator==(const WorldTransform&) const = default;
};

[[nodiscard]] glm::mat4 to_matrix(const Transform& transform);

/// Takes model space to the world for a character at `root` with the given scale.
[[nodiscard]] glm::dmat4 to_matrix(const WorldTransform& root, const glm::vec3& scale);

/// Degrees about X, then Y, then Z, on fixed axes.
[[nodiscard]] glm::quat from_euler_degrees(const glm::vec3& degrees);

}  // namespace flounce
