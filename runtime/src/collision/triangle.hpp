#pragma once

#include <algorithm>
#include <optional>

#include "base/math.hpp"

namespace flounce {

/// Twice a triangle's area, along its normal.
inline glm::vec3 doubled_area(const glm::mat3& corners) {
  return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// The barycentric coordinates of the point of a triangle that is nearest to the origin.
inline glm::vec3 nearest_barycentric(const glm::mat3& corners) {
  const glm::vec3 normal = doubled_area(corners);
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

/// A line on a triangle, by the barycentric coordinates of its ends.
struct TriangleCut {
  glm::vec3 from{0.0F};
  glm::vec3 to{0.0F};
};

/// Where `other` passes through the triangle: the line in which its plane does, clipped to its
/// edges.
inline std::optional<TriangleCut> cut_by(const glm::mat3& corners, const glm::mat3& other) {
  const glm::vec3 normal = doubled_area(other);
  const glm::vec3 heights = normal * (corners - glm::mat3(other[0], other[0], other[0]));
  const glm::bvec3 above = glm::greaterThan(heights, glm::vec3(0.0F));
  if (above.x == above.y && above.y == above.z) {
    return std::nullopt;
  }
  const int lone = above.x == above.y ? 2 : above.x == above.z ? 1 : 0;
  const auto crossing = [&](int end) {
    glm::vec3 weights(0.0F);
    weights[end] = heights[lone] / (heights[lone] - heights[end]);
    weights[lone] = 1.0F - weights[end];
    return weights;
  };
  TriangleCut cut{crossing((lone + 1) % 3), crossing((lone + 2) % 3)};
  for (int edge = 0; edge < 3; ++edge) {
    const glm::vec3 inward = glm::cross(normal, other[(edge + 1) % 3] - other[edge]);
    const glm::vec3 depths = inward * (corners - glm::mat3(other[edge], other[edge], other[edge]));
    const float from = glm::dot(depths, cut.from);
    const float to = glm::dot(depths, cut.to);
    if (!(std::max(from, to) > 0.0F)) {
      return std::nullopt;
    }
    if (from < 0.0F || to < 0.0F) {
      (from < 0.0F ? cut.from : cut.to) = glm::mix(cut.from, cut.to, from / (from - to));
    }
  }
  return cut;
}

}  // namespace flounce
