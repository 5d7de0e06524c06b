#pragma once

#include <span>

#include "bodies/body_step.hpp"

namespace flounce {

/// A contact is kept this far beyond touching, for changes of speed within the step; m at scale 1.
inline constexpr float contact_slack = 0.004F;

/// Replaces the state's contacts with those that the present velocities could make in the step, and
/// carries what each remembers over from the last.
class ContactBook {
 public:
  /// `room` holds the last step's contacts meanwhile, and is as long as the topology's capacity.
  ContactBook(const BodyStep& context, std::span<BodyContact> room);

  /// Adds the points, if any, at which a dynamic body meets another collider.
  void touch(Index body, Index other);

  /// Puts them in order, and gives each its aim.
  void close();

 private:
  const BodyStep& context_;
  std::span<const BodyContact> earlier_;
};

/// How far turning can move the surface in a step; m.
[[nodiscard]] float sweep_of(const Collider& collider, float step);

}  // namespace flounce
