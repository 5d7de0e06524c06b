#pragma once

#include <vector>

#include "base/bounding_box.hpp"
#include "bodies/contacts/contact_cache.hpp"

namespace flounce {

/// An AABB round all that a collider may pass through in a step.
struct SweptAabb {
  glm::vec3 low{0.0F};
  glm::vec3 high{0.0F};
  Index collider = 0;
  Index filter = 0;
};

struct AabbBlock {
  simd::Vectors low;
  simd::Vectors high;
};

/// The broad phase among dynamic bodies, along one axis (Baraff, Dynamic Simulation of
/// Non-Penetrating Rigid Bodies, 1992). sweep_inl.hpp has the sweep.
class SweepAndPrune {
 public:
  explicit SweepAndPrune(const BodyTopology& topology);

  /// Takes a box for each body, and sorts them by their lowest X.
  void update(std::span<const BoundingBox> paths);

  [[nodiscard]] std::span<const SweptAabb> sorted() const { return boxes_; }
  [[nodiscard]] std::span<const AabbBlock> blocks() const { return blocks_; }

  /// Bits of a block's lanes that a body of this filter may hit, by their groups.
  [[nodiscard]] std::uint32_t candidates(Index filter, std::size_t block) const {
    return candidates_[block * filter_count_ + filter];
  }

 private:
  std::vector<SweptAabb> boxes_;
  std::vector<AabbBlock> blocks_;          ///< The same.
  std::size_t filter_count_ = 0;           ///< The boxes' filters are numbered among themselves.
  std::vector<std::uint16_t> agreements_;  ///< For each two of those, all bits or none.
  std::vector<std::uint16_t> candidates_;
};

}  // namespace flounce
