#pragma once

#include <vector>

#include "bodies/contacts/contact_cache.hpp"

namespace flounce {

/// An AABB round all that a collider may pass through in a step.
struct SweptAabb {
  glm::vec3 low{0.0F};
  glm::vec3 high{0.0F};
  Index collider = 0;

  [[nodiscard]] bool overlaps(const SweptAabb& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }
};

/// The broad phase among dynamic bodies, along one axis (Baraff, Dynamic Simulation of
/// Non-Penetrating Rigid Bodies, 1992).
class SweepAndPrune {
 public:
  explicit SweepAndPrune(const BodyTopology& topology);

  void find(const BodyStep& context, ContactCache& cache);

 private:
  std::vector<SweptAabb> boxes_;  ///< By their lowest X.
};

}  // namespace flounce
