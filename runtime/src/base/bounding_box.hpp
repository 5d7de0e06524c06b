#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace flounce {

/// The least box along the axes that holds every point it was given.
struct BoundingBox {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  void include(const glm::vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }

  /// Zero while it holds nothing.
  [[nodiscard]] glm::vec3 sides() const { return glm::max(high, low) - low; }

  [[nodiscard]] float longest_side() const {
    const glm::vec3 lengths = sides();
    return std::max({lengths.x, lengths.y, lengths.z});
  }
};

}  // namespace flounce
