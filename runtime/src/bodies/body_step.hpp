#pragma once

#include <algorithm>

#include "bodies/parameters.hpp"
#include "bodies/state.hpp"

namespace flounce {

/// No body turns further in one step; rad.
inline constexpr float most_turn = 1.0F;

/// Passes over loops and contacts in a step, and then further ones that mend their errors.
inline constexpr int solver_sweeps = 6;
inline constexpr int mending_sweeps = 3;

/// The share of a body's tension that a step keeps, as a slack chain soon snaps taut again.
inline constexpr float tension_kept = 0.9F;

/// What one step of either solver works on.
struct BodyStep {
  const BodyTopology& topology;
  const BodyLayerParameters& parameters;
  BodyLayerState& state;
  glm::vec3 gravity;  ///< m/s².

  /// The share of a body's spin that it loses as this step begins, since its tension raises its
  /// inertia but not its momentum.
  [[nodiscard]] float spin_lost(Index body) const {
    if (!topology.is_dynamic(body)) {
      return 0.0F;
    }
    const glm::vec3& inertia = parameters.bodies[body].inertia;
    const float own = std::max({inertia.x, inertia.y, inertia.z});
    return 1.0F - own / std::max(own, parameters.step * state.tensions[body]);
  }

  /// The most that a contact or a loop between two bodies carries into the next step: what would
  /// move their trees at 20 g. A jam would otherwise store force without end, and then let it fly.
  [[nodiscard]] float greatest_impulse(Index first, Index second, bool turning) const {
    constexpr float linear = 200.0F;    // m/s² at scale 1.
    constexpr float angular = 1000.0F;  // rad/s².
    float sum = 0.0F;
    for (const Index body : {first, second}) {
      if (topology.is_dynamic(body)) {
        const Burden& tree = parameters.burdens[topology.root_of(body)];
        sum +=
            turning ? tree.inertia * angular : tree.mass * linear * parameters.bodies[body].scale;
      }
    }
    return sum * parameters.step;
  }
};

[[nodiscard]] inline glm::vec3 velocity_at(const Collider& body, const glm::vec3& point) {
  return body.linear_velocity + glm::cross(body.angular_velocity, point - body.pose.position);
}

}  // namespace flounce
