#include "bodies/contact_finder.hpp"

#include <algorithm>

#include "collision/geometry.hpp"

namespace flounce {
namespace {

// Paths are taken relative to one body, so that a character's own travel does not swell them.
SweptAabb sweep_through(const BodyStep& context, Index index) {
  const Collider& collider = context.state.colliders[index];
  const float step = context.parameters.step;
  float padding = sweep_of(collider, step);
  if (context.topology.is_dynamic(index)) {
    padding += contact_slack * context.parameters.bodies[index].scale;
  }
  const glm::vec3 half = half_bounds(collider.geometry, collider.pose.rotation) + padding;
  const glm::vec3 path =
      (collider.linear_velocity - context.state.colliders.front().linear_velocity) * step;
  return {collider.pose.position - half + glm::min(path, 0.0F),
          collider.pose.position + half + glm::max(path, 0.0F), index};
}

}  // namespace

MutualFinder::MutualFinder(const BodyTopology& topology) {
  for (const Index body : topology.mutual_colliders) {
    sweeps_.push_back({.collider = body});
  }
}

// The order hardly changes from step to step, so an insertion sort is nearly free.
void MutualFinder::find(const BodyStep& context, ContactBook& book) {
  const auto place_of = [](const SweptAabb& sweep) {
    return std::pair(sweep.low.x, sweep.collider);
  };
  for (std::size_t i = 0; i < sweeps_.size(); ++i) {
    sweeps_[i] = sweep_through(context, sweeps_[i].collider);
    for (std::size_t j = i; j > 0 && place_of(sweeps_[j]) < place_of(sweeps_[j - 1]); --j) {
      std::swap(sweeps_[j], sweeps_[j - 1]);
    }
  }
  for (auto first = sweeps_.begin(); first != sweeps_.end(); ++first) {
    for (auto next = first + 1; next != sweeps_.end() && next->low.x <= first->high.x; ++next) {
      if (first->overlaps(*next)) {
        auto [other, body] = std::pair<Index, Index>(std::minmax(first->collider, next->collider));
        if (!context.topology.gives_way(body, other)) {
          std::swap(body, other);
        }
        book.touch(body, other);
      }
    }
  }
}

ContactFinder::ContactFinder(const BodyTopology& topology, std::size_t collider_count)
    : sweeps_(topology.bodies.size()), mutual_(topology), earlier_(topology.contact_capacity) {
  obstacles_.reserve(collider_count);
}

void ContactFinder::find(const BodyStep& context) {
  obstacles_.clear();
  for (Index index = 0; index < context.state.colliders.size(); ++index) {
    if (context.topology.is_dynamic(index)) {
      sweeps_[index] = sweep_through(context, index);
    } else if (is_solid(context.state.colliders[index].geometry)) {
      obstacles_.push_back(sweep_through(context, index));
    }
  }
  ContactBook book(context, earlier_);
  find_against_kinematic(context, book);
  mutual_.find(context, book);
  book.close();
}

void ContactFinder::find_against_kinematic(const BodyStep& context, ContactBook& book) {
  for (const IndexRange tree : context.topology.trees) {
    SweptAabb whole = sweeps_[tree.begin];
    for (const Index body : tree.indices()) {
      whole = {glm::min(whole.low, sweeps_[body].low), glm::max(whole.high, sweeps_[body].high)};
    }
    for (const SweptAabb& obstacle : obstacles_) {
      if (!whole.overlaps(obstacle)) {
        continue;
      }
      for (const Index body : tree.indices()) {
        if (sweeps_[body].overlaps(obstacle)) {
          book.touch(body, obstacle.collider);
        }
      }
    }
  }
}

}  // namespace flounce
