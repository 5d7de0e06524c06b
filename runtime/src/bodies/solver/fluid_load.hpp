#pragma once

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// What wind and water do to a body in one step. Drag is implicit: a damper c toward the velocity u
/// is a mass h·c that arrives with the momentum h·c·u. Joints and contacts then feel it too, and no
/// viscosity is too great for the step.
struct FluidLoad {
  float mass = 0.0F;        ///< kg.
  glm::vec3 inertia{0.0F};  ///< Likewise for spin, about its own axes; kg·m².
  Impulse impulse;
};

[[nodiscard]] FluidLoad fluid_load_on(const Collider& collider, const BodyParameters& body,
                                      const Loads& loads, float step);

}  // namespace flounce
