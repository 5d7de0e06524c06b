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

  /// The most that a contact or a loop between two bodies carries into the next step: what would
  /// move their trees at 20 g. A jam would otherwise store force without end, and then let it fly.
  [[nodiscard]] float greatest_impulse(Index first, Index second, bool turning) const {
    constexpr float linear = 200.0F;    // m/s² at scale 1.
    constexpr float angular = 1000.0F;  // rad/s².
    float sum = 0.0F;
    for (const Index body : {first, second}) {
      if (topology.is_dynamic(body)) {
        const Burden& tree = parameters.burdens[topology.trees[topology.bodies[body].tree].begin];
        sum +=
            turning ? tree.inertia * angular : tree.mass * linear * parameters.bodies[body].scale;
      }
    }
    return sum * parameters.step;
  }
};

}  // namespace flounce
