#pragma once

#include <vector>

#include "bodies/contact_book.hpp"

namespace flounce {

/// A box about all that a collider may pass through in a step.
struct SweptAabb {
  glm::vec3 low{0.0F};
  glm::vec3 high{0.0F};
  Index collider = 0;

  [[nodiscard]] bool overlaps(const SweptAabb& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }
};

/// Finds the dynamic bodies that may meet one another.
class MutualFinder {
 public:
  explicit MutualFinder(const BodyTopology& topology);

  void find(const BodyStep& context, ContactBook& book);

 private:
  std::vector<SweptAabb> sweeps_;  ///< By their lowest X.
};

/// Finds all the contacts of a step.
class ContactFinder {
 public:
  ContactFinder(const BodyTopology& topology, std::size_t collider_count);

  void find(const BodyStep& context);

 private:
  void find_against_kinematic(const BodyStep& context, ContactBook& book);

  std::vector<SweptAabb> sweeps_;     ///< For each body.
  std::vector<SweptAabb> obstacles_;  ///< Solid kinematic bodies and props.
  MutualFinder mutual_;
  std::vector<BodyContact> earlier_;
};

}  // namespace flounce
