#pragma once

#include <algorithm>

#include "base/math.hpp"

namespace flounce {

/// A host's Kick in simulation space: a change of velocity that fades with distance from a centre.
struct RadialImpulse {
  glm::vec3 velocity{0.0F};  ///< m/s.
  glm::vec3 center{0.0F};
  float inverse_radius = 0.0F;  ///< 1/m.

  [[nodiscard]] glm::vec3 at(const glm::vec3& point) const {
    return velocity * std::max(1.0F - length_squared((point - center) * inverse_radius), 0.0F);
  }
};

}  // namespace flounce
