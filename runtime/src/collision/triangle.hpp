#pragma once

#include <algorithm>

#include "base/math.hpp"

namespace flounce {

/// The barycentric coordinates of the point of a triangle that is nearest to the origin.
inline glm::vec3 nearest_barycentric(const glm::mat3& corners) {
  const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const glm::vec3 areas(glm::dot(glm::cross(corners[1], corners[2]), normal),
                        glm::dot(glm::cross(corners[2], corners[0]), normal),
                        glm::dot(glm::cross(corners[0], corners[1]), normal));
  if (std::min({areas.x, areas.y, areas.z}) > 0.0F) {
    return areas / (areas.x + areas.y + areas.z);
  }
  glm::vec3 best(1.0F, 0.0F, 0.0F);
  float least = length_squared(corners[0]);
  for (int corner = 0; corner < 3; ++corner) {
    const int from = (corner + 1) % 3;
    const int to = (corner + 2) % 3;
    const glm::vec3 edge = corners[to] - corners[from];
    const float along =
        std::clamp(-glm::dot(corners[from], edge) / (length_squared(edge) + 1e-30F), 0.0F, 1.0F);
    if (const float squared = length_squared(corners[from] + edge * along); squared < least) {
      least = squared;
      best[corner] = 0.0F;
      best[from] = 1.0F - along;
      best[to] = along;
    }
  }
  return best;
}

}  // namespace flounce
