#pragma once

#include <span>
#include <vector>

#include "model/index_lists.hpp"

namespace flounce {

/// By Dijkstra's algorithm, the shortest way along a mesh's edges from each point to any of
/// `sources`, or infinity if there is none; m. `fans` holds the triangles at each point.
[[nodiscard]] std::vector<float> distances_along_edges(std::span<const glm::vec3> points,
                                                       std::span<const glm::uvec3> triangles,
                                                       const IndexLists& fans,
                                                       std::span<const Index> sources);

}  // namespace flounce
