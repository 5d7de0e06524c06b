#pragma once

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// A grab's spring, as a point mass that moves toward the target.
struct GrabSpring {
  glm::vec3 point{0.0F};
  float mass = 0.0F;  ///< 0 if nothing is held.
  glm::vec3 velocity{0.0F};
};

/// An implicit, critically damped spring on the whole tree's mass M gives the impulse
/// h·M·(ω²·stretch − (2ω + h·ω²)·v).
[[nodiscard]] inline GrabSpring grab_spring_of(const BodyStep& context) {
  constexpr float frequency = 25.0F;  // rad/s.
  constexpr float longest = 0.15F;    // The spring stretches no further; m at scale 1.
  const Grab& grab = context.state.grab;
  if (grab.body == no_index) {
    return {};
  }
  const float step = context.parameters.step;
  const Index root = context.topology.root_of(grab.body);
  const glm::vec3 point = context.state.colliders[grab.body].pose * grab.point;
  const float reach = longest * context.parameters.bodies[grab.body].scale;
  glm::vec3 stretch = grab.target - point;
  stretch *= reach / std::max(glm::length(stretch), reach);
  const float resistance = frequency * (2.0F + step * frequency);
  return {point, step * context.parameters.subtrees[root].mass * resistance,
          stretch * (frequency * frequency / resistance)};
}

}  // namespace flounce
