#pragma once

#include "bodies/parameters.hpp"

namespace flounce {

/// The rotation of frame B in frame A, as the three angles that a joint bounds: Euler angles; or
/// twist and a swing vector for a cone; or a rotation vector where all three axes are free.
struct JointAngles {
  glm::vec3 values{0.0F};  ///< rad.
  /// In frame A. Angle i changes at dot(gradients[i], B's angular velocity less A's).
  glm::mat3 gradients{1.0F};
};

/// `previous` chooses among angles that give the same rotation, so that limits may pass 180°.
[[nodiscard]] JointAngles measure_angles(const JointParameters& joint, const glm::quat& rotation,
                                         const glm::vec3& previous);

/// The angles of a joint with no past: those nearest to zero that its limits allow.
[[nodiscard]] glm::vec3 resting_angles(const JointParameters& joint, const glm::quat& rotation);

/// The rotation that has these angles.
[[nodiscard]] glm::quat rotation_of(const JointParameters& joint, const glm::vec3& angles);

/// Whether both swings are open, so that an ellipse bounds them together.
[[nodiscard]] bool has_elliptic_cone(const JointParameters& joint);

/// That ellipse's half-axes, about Y and Z; rad.
[[nodiscard]] glm::vec2 cone_radii(const JointParameters& joint);

/// The nearest place for frame B in frame A that the joint's limits allow.
[[nodiscard]] Rigid nearest_allowed(const JointParameters& joint, const Rigid& relative);

}  // namespace flounce
