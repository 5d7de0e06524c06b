#pragma once

#include <span>
#include <utility>
#include <vector>

#include "flounce/model.hpp"

namespace flounce {

/// For each of many items, a list of indices.
class IndexLists {
 public:
  /// From pairs of an item, below `count`, and one index of its list.
  IndexLists(std::size_t count, std::span<const std::pair<Index, Index>> pairs);

  [[nodiscard]] std::span<const Index> operator[](std::size_t item) const {
    return {indices_.data() + starts_[item], indices_.data() + starts_[item + 1]};
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Index> indices_;
};

/// The triangles that meet at each of so many points.
[[nodiscard]] IndexLists triangles_by_corner(std::span<const glm::uvec3> triangles,
                                             std::size_t count);

}  // namespace flounce
