#pragma once

#include <algorithm>

#include "base/math.hpp"

namespace flounce {

/// A host's Kick, in simulation space.
struct Gust {
  glm::vec3 velocity{0.0F};  ///< m/s.
  glm::vec3 center{0.0F};
  float per_radius = 0.0F;  ///< 1/m.

  [[nodiscard]] glm::vec3 at(const glm::vec3& point) const {
    return velocity * std::max(1.0F - length_squared((point - center) * per_radius), 0.0F);
  }
};

}  // namespace flounce
