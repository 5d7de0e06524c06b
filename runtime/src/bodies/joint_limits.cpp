#include "bodies/joint_limits.hpp"

#include <algorithm>

#include "bodies/joint_pose_kernels.hpp"

namespace flounce {
namespace {

struct JointAngles {
  glm::vec3 values{0.0F};
  glm::mat3 gradients{1.0F};
};

/// The angle, plus or minus whole turns, that is nearest to `target`.
float wrap_near(float angle, float target) {
  const float excess = angle - target;
  return std::abs(excess) <= pi ? angle : target + std::remainder(excess, 2.0F * pi);
}

/// Only a range near a whole turn or more needs to remember which way it was wound.
float unwind(const AxisParameters& axis, float angle, float previous) {
  if (axis.free()) {
    return wrap_near(angle, axis.equilibrium);
  }
  const bool wide = axis.upper - axis.lower > 1.5F * pi;
  return wrap_near(angle, wide ? previous : (axis.lower + axis.upper) / 2.0F);
}

// R = Rk(γ)·Rj(β)·Ri(α), with j the middle axis and i, j, k in cyclic order. With
// u = î·cos γ + ĵ·sin γ, the rates are α' = u·ω / cos β, β' = (k̂ × u)·ω and γ' = k̂·ω + α'·sin β.
JointAngles euler_angles(const JointParameters& joint, const glm::quat& rotation,
                         const glm::vec3& previous) {
  const int j = joint.middle_axis;
  const int i = (j + 2) % 3;
  const int k = (j + 1) % 3;
  const glm::mat3 columns = glm::mat3_cast(rotation);
  const float sine = -columns[i][k];
  glm::vec3 u = columns[i];
  u[k] = 0.0F;
  float cosine = glm::length(u);

  JointAngles angles;
  glm::vec3& values = angles.values;
  values[j] = std::atan2(sine, cosine);
  if (cosine > 1e-3F) {
    u /= cosine;
    values[i] = std::atan2(columns[j][k], columns[k][k]);
    values[k] = std::atan2(u[j], u[i]);
  } else {  // The outer axes coincide, so the outer angles hold.
    values[i] = previous[i];
    values[k] = previous[k];
    u[i] = std::cos(previous[k]);
    u[j] = std::sin(previous[k]);
  }

  // A middle angle past 90° is the other solution, (α + π, π − β, γ + π).
  if (std::max(-joint.angular[j].lower, joint.angular[j].upper) > 0.45F * pi) {
    glm::vec3 other = values + pi;
    other[j] = pi - values[j];
    const auto change_to = [&](const glm::vec3& next) {
      const glm::vec3 change = next - previous;
      return length_squared(change - 2.0F * pi * glm::round(change / (2.0F * pi)));
    };
    if (change_to(other) < change_to(values)) {
      values = other;
      u = -u;
      cosine = -cosine;
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    values[axis] = unwind(joint.angular[axis], values[axis], previous[axis]);
  }

  const glm::vec3 outer = glm::mat3(1.0F)[k];
  angles.gradients[i] = u / std::copysign(std::max(std::abs(cosine), 0.05F), cosine);
  angles.gradients[j] = glm::cross(outer, u);
  angles.gradients[k] = outer + angles.gradients[i] * sine;
  return angles;
}

// The rotation is a twist about X, then a swing of θ about an axis n in the YZ plane. The swing
// vector θ·n changes at n·(n·ω) + (x × n)·(θ / sin θ)·((x' × n)·ω), where x' is the swung X axis.
JointAngles swing_and_twist(const JointParameters& joint, const glm::quat& rotation,
                            const glm::vec3& previous) {
  const glm::vec3 x_axis(1.0F, 0.0F, 0.0F);
  const glm::vec3 swung = rotation * x_axis;
  const glm::vec3 normal = glm::cross(x_axis, swung);
  const float sine = glm::length(normal);
  const float swing = std::atan2(sine, swung.x);
  const glm::vec3 axis = direction_or(normal, {0.0F, 1.0F, 0.0F});
  const glm::vec3 sideways = glm::cross(x_axis, axis);
  const float spread = swing < 0.1F ? 1.0F : swing / std::max(sine, 0.05F);
  const glm::vec3 tangent = glm::cross(swung, axis) * spread;

  JointAngles angles;
  angles.values = axis * swing;
  angles.values.x = unwind(joint.angular[0], 2.0F * std::atan2(rotation.x, rotation.w), previous.x);
  angles.gradients[0] = (x_axis + swung) / std::max(1.0F + swung.x, 0.01F);
  angles.gradients[1] = axis * axis.y + tangent * sideways.y;
  angles.gradients[2] = axis * axis.z + tangent * sideways.z;
  return angles;
}

bool turns_freely(const JointParameters& joint) {
  return std::ranges::all_of(joint.angular, &AxisParameters::free);
}

JointAngles start_angles(const JointParameters& joint, const glm::quat& rotation,
                         const glm::vec3& previous) {
  if (turns_freely(joint)) {
    return {to_rotation_vector(rotation), glm::mat3(1.0F)};
  }
  return joint.type == ConstraintType::cone_twist ? swing_and_twist(joint, rotation, previous)
                                                  : euler_angles(joint, rotation, previous);
}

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
    return glm::angleAxis(angles[axis % 3], glm::mat3(1.0F)[axis % 3]);
  };
  if (joint.type == ConstraintType::cone_twist) {
    return from_rotation_vector(glm::vec3(0.0F, angles.y, angles.z)) * about(0);
  }
  return about(joint.middle_axis + 1) * about(joint.middle_axis) * about(joint.middle_axis + 2);
}

}  // namespace

glm::vec3 resting_angles(const JointParameters& joint, const glm::quat& rotation) {
  return start_angles(joint, rotation, clamp_to(joint.angular, glm::vec3(0.0F))).values;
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
