#pragma once

#include "strands/strand_state.hpp"

// Puts one joint at a time on a pose, outside any step. Its parent must have been placed first.
namespace flounce {

struct StrandPlacer {
  const StrandLayout& layout;
  const StrandParameters& parameters;
  std::span<const Transform> locals;
  StrandInstant& instant;  ///< Its bases are already on the pose.

  /// On the animation, and still.
  void rest(const StrandJoint& joint) const;

  /// With the swing that it has. Its move about the base turns and scales along with it.
  void teleport(const StrandJoint& joint) const;
};

}  // namespace flounce
