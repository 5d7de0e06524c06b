#include "model/index_lists.hpp"

#include <numeric>

namespace flounce {

IndexLists::IndexLists(std::size_t count, std::span<const std::pair<Index, Index>> pairs)
    : starts_(count + 1), indices_(pairs.size()) {
  for (const auto& [item, index] : pairs) {
    ++starts_[item + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<std::size_t> next = starts_;
  for (const auto& [item, index] : pairs) {
    indices_[next[item]++] = index;
  }
}

IndexLists triangles_by_corner(std::span<const glm::uvec3> triangles, std::size_t count) {
  std::vector<std::pair<Index, Index>> pairs;
  pairs.reserve(triangles.size() * 3);
  for (Index triangle = 0; triangle < triangles.size(); ++triangle) {
    for (int corner = 0; corner < 3; ++corner) {
      pairs.emplace_back(triangles[triangle][corner], triangle);
    }
  }
  return {count, pairs};
}

}  // namespace flounce
