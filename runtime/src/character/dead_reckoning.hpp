#pragma once

#include <algorithm>

#include "base/math.hpp"

namespace flounce {

/// How far a frame's displacement lies from the line of those that would be no surprise.
[[nodiscard]] inline float distance_off_course(const glm::vec3& made, const glm::vec3& slowest,
                                               const glm::vec3& fastest) {
  const glm::vec3 line = fastest - slowest;
  const float along = glm::dot(made - slowest, line) / (length_squared(line) + 1e-30F);
  const glm::vec3 nearest = slowest + line * std::clamp(along, 0.0F, 1.0F);
  return std::min(glm::distance(made, nearest), glm::length(made));
}

}  // namespace flounce
