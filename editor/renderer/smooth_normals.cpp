#include "renderer/smooth_normals.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>

namespace flounce::editor {

void smooth_normals(std::span<Triangle> triangles) {
  constexpr float crease_cosine = 0.8F;
  if (triangles.empty()) {
    return;
  }
  // Corners count as one where they agree to a small fraction of the shape's size.
  const glm::dvec3 origin = triangles.front().corners[0];
  double size = 0.0;
  for (const Triangle& triangle : triangles) {
    size = std::max(size, glm::distance(triangle.corners[1], origin));
  }
  const auto key = [&](const glm::dvec3& corner) {
    const glm::dvec3 cell = glm::round((corner - origin) / size * 997.0);
    return std::array{cell.x, cell.y, cell.z};
  };

  std::map<std::array<double, 3>, std::vector<glm::vec3>> faces_at;
  for (Triangle& triangle : triangles) {
    const auto& [a, b, c] = triangle.corners;
    const glm::dvec3 across = glm::cross(b - a, c - a);
    if (glm::length(across) > 0.0) {
      triangle.normals.fill(glm::normalize(across));
      for (const glm::dvec3& corner : triangle.corners) {
        faces_at[key(corner)].push_back(triangle.normals[0]);
      }
    }
  }
  for (Triangle& triangle : triangles) {
    const glm::vec3 own = triangle.normals[0];
    for (std::size_t i = 0; i < 3 && own != glm::vec3(0.0F); ++i) {
      glm::vec3 sum(0.0F);
      for (const glm::vec3& face : faces_at[key(triangle.corners[i])]) {
        sum += glm::dot(face, own) > crease_cosine ? face : glm::vec3(0.0F);
      }
      triangle.normals[i] = glm::normalize(sum);
    }
  }
}

}  // namespace flounce::editor
