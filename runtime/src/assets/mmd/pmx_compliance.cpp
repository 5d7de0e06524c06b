// MMD solves its joints by ten iterations of Gauss-Seidel with no warm start, which leaves them
// soft, and its springs are motors. Authors tune for both. These are the compliance and the damping
// that an exact solver needs in order to move alike.
#include <algorithm>

#include "assets/mmd/pmx_parts.hpp"
#include "base/math.hpp"

namespace flounce::pmx {
namespace {

constexpr double step_rate = 120.0;  // Hz.
constexpr double iterations = 10.0;
constexpr double error_reduction = 0.475;

/// An iteration gives a row at most the impulse that would correct its two bodies were they free,
/// and the other rows undo the motion. So a row of effective mass m is a spring of about
/// iterations·m·ERP/h². The 1.5 is fitted to babylon-mmd, on real models in a dance; 1/s².
constexpr double stiffness_per_mass = 1.5 * iterations * error_reduction * step_rate * step_rate;

bool is_dynamic(const Body& body) {
  return body.mode != BodyMode::follows_bone && body.mass > 0.0F;
}

/// Principal moments, in the file's units. Bullet takes a capsule for the box around it.
glm::dvec3 moments_of(const Body& body) {
  const glm::dvec3 size = glm::abs(body.size);
  if (body.shape == BodyShape::sphere) {
    return glm::dvec3(0.4 * body.mass * size.x * size.x);
  }
  const glm::dvec3 half =
      body.shape == BodyShape::box ? size : glm::dvec3(size.x, size.x + size.y / 2.0, size.x);
  return body.mass / 3.0 * (glm::dot(half, half) - half * half);
}

/// The diagonal of a tensor with these principal values, in the joint's axes.
glm::dvec3 in_joint_axes(const glm::dvec3& principal, const Body& body, const Joint& joint) {
  const glm::dmat3 axes =
      glm::mat3_cast(glm::conjugate(to_rotation(body.angles)) * to_rotation(joint.angles));
  return principal * glm::matrixCompMult(axes, axes);
}

/// In Bullet a moment of zero is infinite.
glm::dvec3 inverse_inertia(const Body& body, const Joint& joint) {
  const glm::dvec3 moments = is_dynamic(body) ? moments_of(body) : glm::dvec3(0.0);
  return in_joint_axes(
      glm::mix(1.0 / moments, glm::dvec3(0.0), glm::equal(moments, glm::dvec3(0.0))), body, joint);
}

glm::dvec3 inertia_about_pivot(const Body& body, const Joint& joint) {
  const glm::dvec3 arm =
      glm::conjugate(to_rotation(joint.angles)) * glm::dvec3(body.position - joint.position);
  return in_joint_axes(moments_of(body), body, joint) +
         static_cast<double>(body.mass) * (glm::dot(arm, arm) - arm * arm);
}

/// Bullet's spring is a motor whose force is k·x, and whose target speed is r·x, with
/// r = k/(h·iterations) in the file's units. It brakes whatever returns faster. A stiff one so
/// loses 2(ω/r)² of its energy in each half cycle, and a weak one creeps back at the rate r.
void set_damping(AxisSettings& axes, const glm::vec3& file_stiffness, const glm::dvec3& mass) {
  for (int axis = 0; axis < 3; ++axis) {
    if (axes.stiffness[axis] > 0.0F && mass[axis] > 0.0) {
      const double stiffness = file_stiffness[axis];
      const double ratio = std::sqrt(stiffness / mass[axis]) / (stiffness * step_rate / iterations);
      const double damping = std::min({ratio * ratio / pi, ratio / 2.0, 100.0});
      axes.damping_ratio[axis] = tidy(std::round(damping * 1e3) / 1e3);
    }
  }
}

}  // namespace

void soften(Constraint& out, const Joint& joint, const Body& a, const Body& b,
            double metres_per_unit) {
  const auto inverse_mass = [](const Body& body) {
    return is_dynamic(body) ? 1.0 / body.mass : 0.0;
  };
  const double inverse = inverse_mass(a) + inverse_mass(b);
  if (out.type != ConstraintType::six_dof || inverse == 0.0) {
    return;
  }
  out.middle_axis = EulerAxis::y;
  out.linear.compliance = glm::dvec3(inverse / stiffness_per_mass);
  out.angular.compliance = (inverse_inertia(a, joint) + inverse_inertia(b, joint)) /
                           (stiffness_per_mass * metres_per_unit * metres_per_unit);
  set_damping(out.linear, joint.linear_spring, glm::dvec3(1.0 / inverse));
  set_damping(out.angular, joint.angular_spring, inertia_about_pivot(is_dynamic(b) ? b : a, joint));
}

}  // namespace flounce::pmx
