#include "collision/geodesics.hpp"

#include <glm/geometric.hpp>
#include <limits>
#include <queue>

namespace flounce {

std::vector<float> distances_along_edges(std::span<const glm::vec3> points,
                                         std::span<const glm::uvec3> triangles,
                                         const IndexLists& fans, std::span<const Index> sources) {
  using Path = std::pair<float, Index>;
  std::priority_queue<Path, std::vector<Path>, std::greater<>> open;
  std::vector<float> distances(points.size(), std::numeric_limits<float>::infinity());
  const auto offer = [&](float distance, Index point) {
    if (distance < distances[point]) {
      distances[point] = distance;
      open.emplace(distance, point);
    }
  };
  for (const Index source : sources) {
    offer(0.0F, source);
  }
  while (!open.empty()) {
    const auto [distance, point] = open.top();
    open.pop();
    if (distance > distances[point]) {
      continue;
    }
    for (const Index triangle : fans[point]) {
      for (int corner = 0; corner < 3; ++corner) {
        const Index next = triangles[triangle][corner];
        offer(distance + glm::distance(points[point], points[next]), next);
      }
    }
  }
  return distances;
}

}  // namespace flounce
