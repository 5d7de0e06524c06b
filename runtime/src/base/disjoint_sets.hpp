#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "flounce/glm.hpp"
#include "flounce/index.hpp"

namespace flounce {

/// Union-find. A set is known by its least item.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), Index{0});
  }

  /// The connected pieces of a mesh.
  DisjointSets(std::size_t count, std::span<const glm::uvec3> triangles) : DisjointSets(count) {
    for (const glm::uvec3& corners : triangles) {
      join(corners.x, corners.y);
      join(corners.x, corners.z);
    }
  }

  [[nodiscard]] Index find(Index item) {
    while (parents_[item] != item) {
      item = parents_[item] = parents_[parents_[item]];
    }
    return item;
  }

  void join(Index first, Index second) {
    first = find(first);
    second = find(second);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<Index> parents_;
};

}  // namespace flounce
