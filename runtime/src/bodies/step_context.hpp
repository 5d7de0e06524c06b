#pragma once

#include <span>

#include "bodies/joint_rows.hpp"

namespace flounce {

/// No body turns further in one step; rad.
inline constexpr float most_turn = 1.0F;

/// What the parts of the solver share during one step.
struct StepContext {
  const BodyTopology& topology;
  const BodyLayerParameters& parameters;
  BodyLayerState& state;
  std::span<const Mobility> mobilities;  ///< One for each collider.
  std::span<const JointRows> joints;
  glm::vec3 gravity;  ///< m/s².

  [[nodiscard]] JointEnd end(Index body) const { return {state.colliders[body], mobilities[body]}; }
};

}  // namespace flounce
