#pragma once

#include "bodies/parameters.hpp"

namespace flounce {

/// Whether both swings are open, so that an ellipse bounds them together.
[[nodiscard]] inline bool has_elliptic_cone(const JointParameters& joint) {
  const AxisParameters& y = joint.angular[1];
  const AxisParameters& z = joint.angular[2];
  return joint.type == ConstraintType::cone_twist && !y.locked() && !z.locked() &&
         !(y.free() && z.free());
}

/// That ellipse's half-axes, about Y and Z; rad.
[[nodiscard]] glm::vec2 cone_radii(const JointParameters& joint);

/// The angles of a joint with no past: those nearest to zero that its limits allow; rad.
[[nodiscard]] glm::vec3 resting_angles(const JointParameters& joint, const glm::quat& rotation);

/// Projects frame B, as seen in frame A, onto the joint's limits.
[[nodiscard]] Rigid nearest_allowed(const JointParameters& joint, const Rigid& relative);

}  // namespace flounce
