#include "bodies/joint_parameters.hpp"

#include <algorithm>
#include <limits>

#include "base/portable_math.hpp"

namespace flounce {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

Rigid scaled_frame(const Placement& frame, const BodyParameters& body) {
  return {frame.position * body.axis_scales,
          mirrored(to_quaternion(frame.rotation), signs_of(body.axis_scales))};
}

/// Where both frames lie in the rest pose when neither is given.
Rigid computed_frame(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                     bool b_has_bone) {
  const bool away = b_has_bone && glm::length(b.bone_in_body.position) > 1e-5F * b.scale;
  const Pivot pivot = constraint.pivot.value_or(away ? Pivot::bone : Pivot::a);
  Rigid frame = a.rest;
  if (pivot != Pivot::a) {
    frame.position = pivot == Pivot::b ? b.rest.position : b.rest * b.bone_in_body.position;
  }
  if (constraint.type == ConstraintType::cone_twist) {
    const glm::vec3 x_axis(1.0F, 0.0F, 0.0F);
    const glm::vec3 toward_b = inverse(a.rest) * b.rest.position;
    if (glm::length(toward_b) > 1e-5F * b.scale) {
      frame.rotation *= shortest_turn(x_axis, glm::normalize(toward_b));
    }
  }
  return frame;
}

/// How one axis's numbers in the rig become the solver's.
struct Units {
  float position;  // Negative where a mirror has flipped the axis.
  float stiffness;
  float force;
};

AxisParameters derive_axis(const AxisSettings& settings, int axis, const Units& units, float mass) {
  AxisParameters out = free_axis;
  if (settings.lower[axis] <= settings.upper[axis]) {
    std::tie(out.lower, out.upper) =
        std::minmax({settings.lower[axis] * units.position, settings.upper[axis] * units.position});
  }
  out.stiffness = settings.stiffness[axis] * units.stiffness;
  out.damping = 2.0F * settings.damping_ratio[axis] * std::sqrt(out.stiffness * mass);
  out.mass = mass;
  out.equilibrium = settings.equilibrium[axis] * units.position;
  out.motor_speed = settings.motor_velocity[axis] * units.position;
  out.motor_force = settings.motor_max_force[axis] * units.force;
  out.compliance = settings.compliance[axis] / units.stiffness;
  return out;
}

float reduced_mass(const BodyParameters& a, const BodyParameters& b) {
  return a.mass > 0.0F && b.mass > 0.0F ? a.mass * b.mass / (a.mass + b.mass) : a.mass + b.mass;
}

/// The inertia about each of the frame's axes of `b`, or of `a` if only that can move; kg·m².
glm::vec3 inertia_about_pivot(const BodyParameters& a, const BodyParameters& b,
                              const JointParameters& joint) {
  const BodyParameters& body = b.mass > 0.0F ? b : a;
  const Rigid& frame = b.mass > 0.0F ? joint.frame_b : joint.frame_a;
  const glm::mat3 axes = glm::mat3_cast(frame.rotation);
  glm::vec3 inertia(0.0F);
  for (int i = 0; i < 3; ++i) {
    inertia[i] = glm::dot(axes[i], body.inertia * axes[i]) +
                 body.mass * length_squared(glm::cross(frame.position, axes[i]));
  }
  return inertia;
}

// Scaling lengths by s and keeping time takes forces by s, torques by s² and leaves N/m alone.
void derive_six_dof(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                    JointParameters& joint) {
  const float scale = joint.scale;
  const glm::vec3 signs = signs_of(b.axis_scales);
  const float handedness = signs.x * signs.y * signs.z;
  const glm::mat3 axes = glm::mat3_cast(joint.frame_b.rotation);
  const glm::vec3 inertia = inertia_about_pivot(a, b, joint);
  for (int i = 0; i < 3; ++i) {
    const float length = glm::length(b.axis_scales * axes[i]) * signs[i];
    const float angle = glm::radians(signs[i] * handedness);
    joint.linear[i] = derive_axis(constraint.linear, i, {length, 1.0F, scale}, reduced_mass(a, b));
    joint.angular[i] =
        derive_axis(constraint.angular, i, {angle, scale * scale, scale * scale}, inertia[i]);
  }
  // Euler angles fail where the middle one nears 90°, so the narrowest goes there; Y wins a tie.
  const auto reach = [&](int i) {
    return std::max(-joint.angular[i].lower, joint.angular[i].upper);
  };
  joint.middle_axis = constraint.middle_axis ? static_cast<int>(*constraint.middle_axis)
                                             : std::ranges::min({1, 0, 2}, {}, reach);
}

void derive_cone(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                 JointParameters& joint) {
  const glm::vec3 spans(constraint.twist_span, constraint.swing_span);
  const glm::vec3 inertia = inertia_about_pivot(a, b, joint);
  for (int i = 0; i < 3; ++i) {
    const float half = spans[i] < 360.0F ? glm::radians(spans[i]) / 2.0F : infinity;
    joint.linear[i] = {};
    joint.angular[i] = {.lower = -half, .upper = half, .mass = inertia[i]};
  }
}

void derive_distance(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                     JointParameters& joint) {
  joint.linear.fill(free_axis);
  joint.angular.fill(free_axis);
  AxisParameters& axis = joint.linear[0];
  axis = derive_axis(constraint.linear, 0, {joint.scale, 1.0F, joint.scale}, reduced_mass(a, b));
  const float rest =
      glm::distance(a.rest * joint.frame_a.position, b.rest * joint.frame_b.position);
  axis.lower += rest;
  axis.upper += rest;
  axis.equilibrium += rest;
}

}  // namespace

void derive_frames(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                   bool b_has_bone, JointParameters& joint) {
  joint.type = constraint.type;
  joint.scale = b.scale;
  joint.frame_a = scaled_frame(constraint.frame_a.value_or(Placement{}), a);
  joint.frame_b = scaled_frame(constraint.frame_b.value_or(Placement{}), b);
  if (constraint.type == ConstraintType::distance || (constraint.frame_a && constraint.frame_b)) {
    return;
  }
  Rigid meeting = constraint.frame_a ? a.rest * joint.frame_a : b.rest * joint.frame_b;
  if (!constraint.frame_a && !constraint.frame_b) {
    meeting = computed_frame(constraint, a, b, b_has_bone);
  }
  joint.frame_a = inverse(a.rest) * meeting;
  joint.frame_b = inverse(b.rest) * meeting;
}

void derive_axes(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                 float step, JointParameters& joint) {
  const bool cone = constraint.type == ConstraintType::cone_twist;
  if (cone) {
    derive_cone(constraint, a, b, joint);
  } else if (constraint.type == ConstraintType::six_dof) {
    derive_six_dof(constraint, a, b, joint);
  } else {
    derive_distance(constraint, a, b, joint);
  }
  constexpr float usual_bias = 0.3F;   // A Baumgarte factor.
  constexpr float bias_rate = 120.0F;  // Biases are stated for steps of this rate; Hz.
  joint.slides = std::ranges::any_of(joint.linear, [](const AxisParameters& axis) {
    return !axis.locked() || axis.compliance > 0.0F;
  });
  joint.softness = cone ? constraint.softness : 1.0F;
  joint.relaxation = cone ? constraint.relaxation : 1.0F;
  joint.bias = 1.0F - portable::pow(1.0F - (cone ? constraint.bias : usual_bias), step * bias_rate);
}

}  // namespace flounce
