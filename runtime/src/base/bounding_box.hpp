#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace flounce {

/// The least box along the axes that holds every point it was given.
struct BoundingBox {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  void include(const glm::vec3& point, float radius = 0.0F) {
    low = glm::min(low, point - radius);
    high = glm::max(high, point + radius);
  }

  [[nodiscard]] bool meets(const BoundingBox& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }

  [[nodiscard]] float distance_to(const glm::vec3& point) const {
    return glm::distance(point, glm::clamp(point, low, high));
  }

  /// Zero while it holds nothing.
  [[nodiscard]] glm::vec3 sides() const { return glm::max(high, low) - low; }

  [[nodiscard]] float longest_side() const {
    const glm::vec3 lengths = sides();
    return std::max({lengths.x, lengths.y, lengths.z});
  }
};

}  // namespace flounce
