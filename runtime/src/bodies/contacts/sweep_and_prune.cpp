#include "bodies/contacts/sweep_and_prune.hpp"

#include <algorithm>

#include "collision/geometry.hpp"

namespace flounce {
namespace {

// Paths are taken relative to one body, so that a character's own travel does not swell them.
SweptAabb swept_aabb_of(const BodyStep& context, Index index) {
  const Collider& collider = context.state.colliders[index];
  const float step = context.parameters.step;
  const float padding =
      rotation_margin(collider, step) + speculative_margin * context.parameters.bodies[index].scale;
  const glm::vec3 half = half_bounds(collider.geometry, collider.pose.rotation) + padding;
  const glm::vec3 path =
      (collider.linear_velocity - context.state.colliders.front().linear_velocity) * step;
  return {collider.pose.position - half + glm::min(path, 0.0F),
          collider.pose.position + half + glm::max(path, 0.0F), index};
}

}  // namespace

SweepAndPrune::SweepAndPrune(const BodyTopology& topology) {
  for (const Index body : topology.dynamic_colliders) {
    boxes_.push_back({.collider = body});
  }
}

// The order hardly changes from step to step, so an insertion sort is nearly free.
void SweepAndPrune::find(const BodyStep& context, ContactCache& cache) {
  const auto place_of = [](const SweptAabb& box) { return std::pair(box.low.x, box.collider); };
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    boxes_[i] = swept_aabb_of(context, boxes_[i].collider);
    for (std::size_t j = i; j > 0 && place_of(boxes_[j]) < place_of(boxes_[j - 1]); --j) {
      std::swap(boxes_[j], boxes_[j - 1]);
    }
  }
  for (auto first = boxes_.begin(); first != boxes_.end(); ++first) {
    for (auto next = first + 1; next != boxes_.end() && next->low.x <= first->high.x; ++next) {
      if (first->overlaps(*next)) {
        auto [other, body] = std::pair<Index, Index>(std::minmax(first->collider, next->collider));
        if (!context.topology.gives_way(body, other)) {
          std::swap(body, other);
        }
        cache.add_pair(body, other);
      }
    }
  }
}

}  // namespace flounce
