#pragma once

#include <span>

#include "bodies/joint_rows.hpp"

namespace flounce {

/// What the parts of the reference solver share during one step.
struct StepContext : BodyStep {
  std::span<const Mobility> mobilities;  ///< One for each collider.
  std::span<const JointRows> joints;

  [[nodiscard]] JointEnd end(Index body) const { return {state.colliders[body], mobilities[body]}; }
};

}  // namespace flounce
