#include "bodies/joint_limits.hpp"

#include <algorithm>

#include "base/portable_math.hpp"
#include "bodies/joint_pose_kernels.hpp"

namespace flounce {
namespace {

glm::vec3 clamp_to(const std::array<AxisParameters, 3>& axes, glm::vec3 values) {
  for (int i = 0; i < 3; ++i) {
    values[i] = std::clamp(values[i], axes[i].lower, axes[i].upper);
  }
  return values;
}

/// The inverse of measure_angles.
glm::quat rotation_of(const JointParameters& joint, const glm::vec3& angles) {
  if (std::ranges::all_of(joint.angular, &AxisParameters::free)) {
    return from_rotation_vector(angles);
  }
  const auto about = [&](int axis) {
    return portable::angle_axis(angles[axis % 3], glm::mat3(1.0F)[axis % 3]);
  };
  if (joint.type == ConstraintType::cone_twist) {
    return from_rotation_vector(glm::vec3(0.0F, angles.y, angles.z)) * about(0);
  }
  return about(joint.middle_axis + 1) * about(joint.middle_axis) * about(joint.middle_axis + 2);
}

}  // namespace

glm::vec3 resting_angles(const JointParameters& joint, const glm::quat& rotation) {
  return measure_angles(joint, rotation, clamp_to(joint.angular, glm::vec3(0.0F)));
}

glm::vec2 cone_radii(const JointParameters& joint) {
  return glm::min(glm::vec2(joint.angular[1].upper, joint.angular[2].upper), widest_cone);
}

Rigid nearest_allowed(const JointParameters& joint, const Rigid& relative) {
  if (joint.type == ConstraintType::distance) {
    const float distance = glm::length(relative.position);
    const float allowed = std::clamp(distance, joint.linear[0].lower, joint.linear[0].upper);
    return {direction_or(relative.position, {1.0F, 0.0F, 0.0F}) * allowed, relative.rotation};
  }
  const glm::vec3 angles = resting_angles(joint, relative.rotation);
  glm::vec3 allowed = angles;
  if (has_elliptic_cone(joint)) {
    const float excess = glm::length(glm::vec2(angles.y, angles.z) / cone_radii(joint));
    allowed /= glm::vec3(1.0F, glm::vec2(std::max(excess, 1.0F)));
  }
  allowed = clamp_to(joint.angular, allowed);
  return {clamp_to(joint.linear, relative.position),
          allowed == angles ? relative.rotation : rotation_of(joint, allowed)};
}

}  // namespace flounce
