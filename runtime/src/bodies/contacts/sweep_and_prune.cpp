#include "bodies/contacts/sweep_and_prune.hpp"

#include <algorithm>

namespace flounce {

SweepAndPrune::SweepAndPrune(const BodyTopology& topology)
    : blocks_(simd::blocks_for(topology.dynamic_colliders.size())) {
  std::vector<Index> filters;
  for (const Index body : topology.dynamic_colliders) {
    const Index filter = topology.bodies[body].filter;
    const auto number = static_cast<Index>(std::ranges::find(filters, filter) - filters.begin());
    filters.resize(std::max<std::size_t>(filters.size(), number + 1), filter);
    boxes_.push_back({.collider = body, .filter = number});
  }
  for (const std::size_t first : filters) {
    for (const Index second : filters) {
      agreements_.push_back(topology.filters_agree[first * topology.filter_count + second] ? 0xFFFF
                                                                                           : 0);
    }
  }
  filter_count_ = filters.size();
  candidates_.resize(blocks_.size() * filter_count_);
}

// The order hardly changes from step to step, so an insertion sort is nearly free.
void SweepAndPrune::update(std::span<const BoundingBox> paths) {
  const auto place_of = [](const SweptAabb& box) { return std::pair(box.low.x, box.collider); };
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    SweptAabb box = boxes_[i];
    // A hidden body's box is inside out, and so is sorted last and meets none.
    box.low = paths[box.collider].low;
    box.high = paths[box.collider].high;
    std::size_t place = i;
    for (; place > 0 && place_of(box) < place_of(boxes_[place - 1]); --place) {
      boxes_[place] = boxes_[place - 1];
    }
    boxes_[place] = box;
  }
  std::ranges::fill(candidates_, 0);
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const auto [block, lane] = simd::slot_of(i);
    blocks_[block].low.set(lane, boxes_[i].low);
    blocks_[block].high.set(lane, boxes_[i].high);
    const std::uint16_t* agrees = &agreements_[boxes_[i].filter * filter_count_];
    for (std::size_t filter = 0; filter < filter_count_; ++filter) {
      candidates_[block * filter_count_ + filter] |= agrees[filter] & (1U << lane);
    }
  }
}

}  // namespace flounce
