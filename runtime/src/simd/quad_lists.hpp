#pragma once

#include "simd/blocks.hpp"

namespace flounce::simd {

/// For each item, a list of indices that a kernel can gather four at a time for any items. Each
/// list is padded with its own item's index, and ends in four of those. They are floats so that
/// vector lanes can load them.
class QuadLists {
 public:
  /// Adds the next item's list.
  void append(std::span<const std::uint32_t> list) {
    const std::size_t first = quads_.size();
    quads_.resize(first + (list.size() + 3) / 4 + 1,
                  glm::vec4(static_cast<float>(starts_.size() - 1)));
    for (std::size_t rank = 0; rank < list.size(); ++rank) {
      quads_[first + rank / 4][static_cast<int>(rank % 4)] = static_cast<float>(list[rank]);
    }
    starts_.push_back(static_cast<std::uint32_t>(quads_.size()));
  }

  /// An item's quad of that rank, or its last.
  [[nodiscard]] const glm::vec4& quad(std::size_t item, std::uint32_t rank) const {
    return quads_[std::min(starts_[item] + rank, starts_[item + 1] - 1)];
  }

 private:
  PointTable quads_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace flounce::simd
