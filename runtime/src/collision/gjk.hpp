#pragma once

#include <optional>

#include "collision/collider.hpp"

namespace flounce {

/// Where two shapes are nearest, or overlap most.
struct ContactPoint {
  glm::vec3 position{0.0F};  ///< On the first shape.
  glm::vec3 normal{0.0F};    ///< Out of the second, toward the first.
  float distance = 0.0F;     ///< Negative where they overlap; m.
};

/// By Bullet's GJK and EPA, for any two bounded solids. Edges and corners count as slightly
/// rounded. Nothing where neither algorithm converges.
[[nodiscard]] std::optional<ContactPoint> gjk_contact(const Collider& first,
                                                      const Collider& second);

}  // namespace flounce
