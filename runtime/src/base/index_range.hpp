#pragma once

#include <cstddef>
#include <ranges>

#include "flounce/index.hpp"

namespace flounce {

/// The indices from `begin` up to `end`.
struct IndexRange {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] auto indices() const { return std::views::iota(begin, end); }
  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(Index index) const { return index >= begin && index < end; }
};

}  // namespace flounce
