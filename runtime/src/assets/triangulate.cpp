#include "assets/triangulate.hpp"

#include <algorithm>

namespace flounce {

void triangulate(std::vector<Index> polygon, std::span<const glm::vec3> positions,
                 std::vector<glm::uvec3>& triangles) {
  const auto area = [&](Index a, Index b, Index c) {
    return glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
  };
  glm::vec3 normal(0.0F);
  for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
    normal += area(polygon[0], polygon[corner - 1], polygon[corner]);
  }
  const auto turn = [&](Index a, Index b, Index c) { return glm::dot(area(a, b, c), normal); };
  const auto is_ear = [&](Index a, Index b, Index c) {
    return turn(a, b, c) > 0.0F && std::ranges::none_of(polygon, [&](Index other) {
             return turn(a, b, other) > 0.0F && turn(b, c, other) > 0.0F &&
                    turn(c, a, other) >= 0.0F;
           });
  };
  constexpr std::size_t most_corners = 256;  // Its time is cubic at worst.
  for (std::size_t corner = 1;
       polygon.size() > 3 && polygon.size() <= most_corners && corner <= polygon.size(); ++corner) {
    const std::size_t tip = corner % polygon.size();
    const glm::uvec3 ear(polygon[corner - 1], polygon[tip], polygon[(corner + 1) % polygon.size()]);
    if (is_ear(ear.x, ear.y, ear.z)) {
      triangles.push_back(ear);
      polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(tip));
      corner = 0;
    }
  }
  for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
    triangles.emplace_back(polygon[0], polygon[corner - 1], polygon[corner]);
  }
}

}  // namespace flounce
