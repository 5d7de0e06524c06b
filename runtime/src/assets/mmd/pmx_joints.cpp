// PMX's joints are Bullet's, so each kind keeps the conventions of its class there.
#include <algorithm>
#include <array>

#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace flounce::pmx {
namespace {

constexpr float degrees_per_radian = 180.0F / pi;
constexpr float mmd_step_rate = 60.0F;  // Turns a motor's impulse into a force; Hz.

void set_free(AxisSettings& axes, int axis) {
  axes.lower[axis] = 1.0F;
  axes.upper[axis] = -1.0F;
}

/// A negative `unit` reverses the axis.
void set_range(AxisSettings& axes, int axis, float lower, float upper, float unit, float widest) {
  if (lower > upper) {
    set_free(axes, axis);
    return;
  }
  axes.lower[axis] = tidy(std::clamp(std::min(lower * unit, upper * unit), -widest, widest));
  axes.upper[axis] = tidy(std::clamp(std::max(lower * unit, upper * unit), -widest, widest));
}

void set_travel(Constraint& out, int axis, const Joint& joint, float metres_per_unit) {
  set_range(out.linear, axis, joint.linear_lower[axis], joint.linear_upper[axis],
            metres_per_unit * mmd_mirror[axis], 1e4F);
}

/// On a locked axis a spring does nothing.
void set_springs(AxisSettings& axes, const glm::vec3& stiffness) {
  for (int axis = 0; axis < 3; ++axis) {
    if (axes.lower[axis] != axes.upper[axis] && stiffness[axis] > 0.0F) {
      axes.stiffness[axis] = tidy(stiffness[axis]);
      axes.damping_ratio = glm::vec3(0.0F);
    }
  }
}

/// `motor` is whether it is on, its speed, and its strength.
void set_motor(AxisSettings& axes, int axis, const glm::vec3& motor, float speed_unit,
               float force_unit) {
  constexpr float fastest = 36'000.0F;
  if (motor.x > 0.5F && motor.z > 0.0F) {
    axes.motor_velocity[axis] = tidy(std::clamp(motor.y * speed_unit, -fastest, fastest));
    axes.motor_max_force[axis] = tidy(motor.z * force_unit);
  }
}

// Bullet measures these angles backwards, and the mirror reverses X and Y once more.
void set_six_dof(Constraint& out, const Joint& joint, float unit) {
  for (int axis = 0; axis < 3; ++axis) {
    set_travel(out, axis, joint, unit);
    set_range(out.angular, axis, joint.angular_lower[axis], joint.angular_upper[axis],
              degrees_per_radian * mmd_mirror[axis], 360.0F);
  }
  if (joint.kind == JointKind::sprung_six_dof) {
    set_springs(out.linear, joint.linear_spring);
    set_springs(out.angular, joint.angular_spring * unit * unit);
  }
}

// The lower angles are half-spans, and a negative one is free. Softness, bias and relaxation stand
// in the linear spring, where an editor's default of 0 means that they were not set.
void set_cone(Constraint& out, const Joint& joint, std::vector<std::string>& losses) {
  const auto span = [&](int axis) {
    const float half = joint.angular_lower[axis];
    return half < 0.0F ? 360.0F : tidy(std::min(2.0F * half * degrees_per_radian, 360.0F));
  };
  out.type = ConstraintType::cone_twist;
  out.twist_span = span(0);
  out.swing_span = {span(1), span(2)};
  const std::array settings{&out.softness, &out.bias, &out.relaxation};
  for (int i = 0; i < 3; ++i) {
    if (joint.linear_spring[i] > 0.0F) {
      *settings.at(i) = std::min(joint.linear_spring[i], 1.0F);
    }
  }
  if (joint.linear_lower.x > 0.0F) {
    losses.emplace_back("loses its damping, which a cone twist does not have here");
  }
  if (joint.linear_lower.z > 0.5F) {
    losses.emplace_back("loses its motor, which a cone twist does not have here");
  }
}

// It slides along X and turns about it. Its angle is not backwards, so the mirror reverses it.
void set_slider(Constraint& out, const Joint& joint, float unit) {
  set_travel(out, 0, joint, unit);
  set_range(out.angular, 0, joint.angular_lower.x, joint.angular_upper.x, -degrees_per_radian,
            360.0F);
  set_motor(out.linear, 0, joint.linear_spring, unit, unit);
  set_motor(out.angular, 0, joint.angular_spring, -degrees_per_radian, unit * unit);
}

// It turns about Z, backwards, though its limits stand in X.
void set_hinge(Constraint& out, const Joint& joint, float unit, std::vector<std::string>& losses) {
  set_range(out.angular, 2, joint.angular_lower.x, joint.angular_upper.x, -degrees_per_radian,
            360.0F);
  set_motor(out.angular, 2, joint.angular_spring, -degrees_per_radian, unit * unit * mmd_step_rate);
  if (joint.linear_spring != glm::vec3(0.0F)) {
    losses.emplace_back("loses the softness, bias and relaxation of its hinge");
  }
}

}  // namespace

float tidy(double number) {
  const auto rounded = static_cast<float>(parse_number(to_text(number)).value_or(number));
  return rounded + 0.0F;  // Turns -0 into 0.
}

Constraint constraint_of(const Joint& joint, float metres_per_unit,
                         std::vector<std::string>& losses) {
  Constraint out;
  switch (joint.kind) {
    case JointKind::sprung_six_dof:
    case JointKind::six_dof:
      set_six_dof(out, joint, metres_per_unit);
      break;
    case JointKind::ball:
      for (int axis = 0; axis < 3; ++axis) {
        set_free(out.angular, axis);
      }
      break;
    case JointKind::cone_twist:
      set_cone(out, joint, losses);
      break;
    case JointKind::slider:
      set_slider(out, joint, metres_per_unit);
      break;
    case JointKind::hinge:
      set_hinge(out, joint, metres_per_unit, losses);
      break;
  }
  return out;
}

}  // namespace flounce::pmx
