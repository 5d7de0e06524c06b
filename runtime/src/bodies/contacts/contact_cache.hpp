#pragma once

#include <span>

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// The narrow phase. It replaces the state's contacts with speculative ones: those that the present
/// velocities could close within the step. They are warm started from the last step's.
class ContactCache {
 public:
  /// `scratch` holds the last step's contacts meanwhile, and is as long as the topology's capacity.
  ContactCache(const BodyStep& context, std::span<BodyContact> scratch);

  /// Adds the points, if any, at which a dynamic body meets a collider that it may hit.
  void add_pair(Index body, Index other);

  /// Likewise for two dynamic bodies, unless they may not hit each other.
  void add_dynamic_pair(Index first, Index second);

  /// Sorts the contacts, and gives each its target speed and cached impulses.
  void finish();

 private:
  const BodyStep& context_;
  std::span<const BodyContact> earlier_;
};

}  // namespace flounce
