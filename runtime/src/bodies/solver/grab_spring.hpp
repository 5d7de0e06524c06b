#pragma once

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// A grab's spring, as a point mass that moves toward the target. It lies in an array that is
/// seldom used, so it starts with no values.
struct GrabSpring {
  Index body;
  glm::vec3 point;
  float mass;
  glm::vec3 velocity;
  float impulse;  ///< What it gives a point that does not yield; N·s.
};

/// An implicit, critically damped spring on the whole tree's mass M gives the impulse
/// h·M·(ω²·stretch − (2ω + h·ω²)·(v − v_target)).
[[nodiscard]] inline GrabSpring grab_spring_of(const BodyStep& context, const Grab& grab) {
  constexpr float frequency = 50.0F;   // rad/s.
  constexpr float longest = 0.1F;      // The spring stretches no further; m at scale 1.
  constexpr float strongest = 100.0F;  // Nor does it pull the tree any harder; m/s² at scale 1.
  const Index body = grab.part.index;
  const float step = context.parameters.step;
  const float scale = context.parameters.bodies[body].scale;
  const Collider& collider = context.state.colliders[body];
  const glm::vec3 point = collider.pose * grab.hold.in_body;
  const glm::vec3 velocity = velocity_at(collider, point);
  const glm::vec3 stretch =
      clamp_length(grab.target - grab.velocity * step - point, longest * scale);
  const float resistance = frequency * (2.0F + step * frequency);
  const glm::vec3 change =
      clamp_length(grab.velocity + stretch * (frequency * frequency / resistance) - velocity,
                   strongest * scale / resistance);
  const float mass =
      step * context.parameters.subtrees[context.topology.root_of(body)].mass * resistance;
  return {body, point, mass, velocity + change, mass * glm::length(change)};
}

}  // namespace flounce
