#include "stock_bullet/joint.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "stock_bullet/conversions.hpp"

namespace flounce::stock {
namespace {

using SixDof = btGeneric6DofSpring2Constraint;

constexpr double bias_rate = 120.0;      // A rig states a cone's bias for steps of this rate; Hz.
constexpr float narrowest_cone = 1e-4F;  // Bullet would lock any span under 0.05; rad.

/// One axis in Bullet's units and signs. Axes 0 to 2 are linear, and 3 to 5 angular.
struct Axis {
  float lower;
  float upper;
  float equilibrium;
  float stiffness;
  float damping;
  float motor_velocity;
  float motor_force;
};

/// Bullet's angles are the negatives of right-handed ones, and its motors drive `a` against `b`.
Axis axis_of(const Constraint& joint, int axis, float mass, float origin) {
  const bool is_angular = axis >= 3;
  const AxisSettings& settings = is_angular ? joint.angular : joint.linear;
  const int i = axis % 3;
  const float unit = is_angular ? SIMD_RADS_PER_DEG : 1.0F;
  Axis out{origin + unit * (is_angular ? -settings.upper[i] : settings.lower[i]),
           origin + unit * (is_angular ? -settings.lower[i] : settings.upper[i]),
           origin + unit * (is_angular ? -settings.equilibrium[i] : settings.equilibrium[i]),
           settings.stiffness[i],
           2.0F * settings.damping_ratio[i] * std::sqrt(settings.stiffness[i] * mass),
           -unit * settings.motor_velocity[i],
           settings.motor_max_force[i]};
  if (is_angular && settings.upper[i] - settings.lower[i] >= 360.0F) {
    std::swap(out.lower, out.upper);  // Bullet does not count turns, so the axis is free.
  }
  return out;
}

/// Euler angles fail where the middle one nears 90°, so by default the narrowest is there.
RotateOrder order_of(const Constraint& joint) {
  const AxisSettings& angular = joint.angular;
  const int narrowest = std::ranges::min({1, 0, 2}, {}, [&](int i) {
    return angular.lower[i] > angular.upper[i] ? SIMD_INFINITY
                                               : std::max(-angular.lower[i], angular.upper[i]);
  });
  return std::array{RO_ZXY, RO_XYZ,
                    RO_YZX}[joint.middle_axis ? static_cast<int>(*joint.middle_axis) : narrowest];
}

void set_limits(SixDof& joint, int axis, float lower, float upper) {
  if (axis < 3) {
    joint.setLimit(axis, lower, upper);
  } else {  // setLimit would wrap each into ±180°.
    joint.getRotationalLimitMotor(axis - 3)->m_loLimit = lower;
    joint.getRotationalLimitMotor(axis - 3)->m_hiLimit = upper;
  }
}

void set_spring2(SixDof& joint, int index, const Axis& axis) {
  joint.enableSpring(index, true);
  joint.setStiffness(index, axis.stiffness);
  joint.setDamping(index, axis.damping);
  joint.setEquilibriumPoint(index, axis.equilibrium);
}

// A lock with ERP = h·k/c and CFM = 1/(h·c) gives the impulse −h·(k·x + c·v), for x at the start of
// the step and v at its end. That is stable at any stiffness if c is at least h·k/2.
void set_soft_lock(SixDof& joint, int index, const Axis& axis, float step) {
  const float damping = std::max(axis.damping, step * axis.stiffness / 2.0F);
  set_limits(joint, index, axis.equilibrium, axis.equilibrium);
  joint.setParam(BT_CONSTRAINT_STOP_ERP, step * axis.stiffness / damping, index);
  joint.setParam(BT_CONSTRAINT_STOP_CFM, 1.0F / (step * damping), index);
}

}  // namespace

Joint::Joint(const ResolvedJoint& joint, btRigidBody& a, btRigidBody& b, const Options& options)
    : joint_(joint), a_(&a), b_(&b) {
  switch (joint.value.type) {
    case ConstraintType::six_dof:
      add_axes(6, 0.0F, options);
      break;
    case ConstraintType::cone_twist:
      add_cone_twist(options);
      break;
    case ConstraintType::distance:  // Bullet has none: it is a 6DOF's X axis, which prepare aims.
      add_axes(1,
               (a.getWorldTransform() * joint.frame_a.getOrigin())
                   .distance(b.getWorldTransform() * joint.frame_b.getOrigin()),
               options);
      break;
  }
}

// Softness and relaxation stay at 1. In Bullet the first only moves the hard stop inward, and the
// second makes the correction grow without bound.
void Joint::add_cone_twist(const Options& options) {
  const Constraint& value = joint_.value;
  const glm::vec2 swing = value.swing_span * (SIMD_RADS_PER_DEG / 2.0F);
  const float twist = value.twist_span < 360.0F ? btRadians(value.twist_span) / 2.0F : -1.0F;
  const double bias = 1.0 - std::pow(1.0 - value.bias, bias_rate / options.step_rate);
  cone_twist_ = std::make_unique<btConeTwistConstraint>(*a_, *b_, joint_.frame_a, joint_.frame_b);
  cone_twist_->setFixThresh(narrowest_cone);
  // Its first span is about Z, and its second about Y.
  cone_twist_->setLimit(swing[1], swing[0], twist, 1.0F, static_cast<float>(bias), 1.0F);
}

void Joint::add_axes(int axis_count, float rest_distance, const Options& options) {
  SixDof& limits = add_free_six_dof();
  // Linear and angular soft locks stand apart, because Bullet drops a lever arm from the linear
  // rows of a constraint whose angular locks are violated.
  std::array<SixDof*, 2> soft{};
  for (int index = 0; index < axis_count; ++index) {
    const Axis axis = axis_of(joint_.value, index, mass_along(index), rest_distance);
    set_limits(limits, index, axis.lower, axis.upper);
    if (axis.lower == axis.upper) {
      continue;
    }
    limits.setParam(BT_CONSTRAINT_STOP_ERP, options.limit_erp, index);
    limits.enableMotor(index, axis.motor_force > 0.0F);
    limits.setTargetVelocity(index, axis.motor_velocity);
    limits.setMaxMotorForce(index, axis.motor_force);
    if (axis.stiffness > 0.0F && options.springs == Springs::spring2) {
      set_spring2(limits, index, axis);
    } else if (axis.stiffness > 0.0F) {
      SixDof*& locks = soft[index / 3];
      locks = locks == nullptr ? &add_free_six_dof() : locks;
      set_soft_lock(*locks, index, axis, static_cast<float>(1.0 / options.step_rate));
    }
  }
}

SixDof& Joint::add_free_six_dof() {
  SixDof& joint = *six_dofs_.emplace_back(
      std::make_unique<SixDof>(*a_, *b_, joint_.frame_a, joint_.frame_b, order_of(joint_.value)));
  for (int axis = 0; axis < 6; ++axis) {
    set_limits(joint, axis, 1.0F, -1.0F);
  }
  return joint;
}

/// What a damping ratio refers to: the pair's reduced mass, or the inertia about the pivot of `b`,
/// or of `a` if only that can move.
float Joint::mass_along(int axis) const {
  if (axis < 3) {
    const float inverse = a_->getInvMass() + b_->getInvMass();
    return inverse > 0.0F ? 1.0F / inverse : 0.0F;
  }
  const bool is_b = b_->getInvMass() > 0.0F;
  const btRigidBody& body = is_b ? *b_ : *a_;
  const btTransform& frame = is_b ? joint_.frame_b : joint_.frame_a;
  const btVector3 direction = frame.getBasis().getColumn(axis - 3);
  return direction.dot(body.getLocalInertia() * direction) +
         body.getMass() * frame.getOrigin().cross(direction).length2();
}

void Joint::add_to(btDynamicsWorld& world) const {
  if (a_->isKinematicObject() && b_->isKinematicObject()) {
    return;
  }
  const bool disables_collision = !joint_.value.collide_connected;
  if (cone_twist_) {
    world.addConstraint(cone_twist_.get(), disables_collision);
  }
  for (const auto& six_dof : six_dofs_) {
    world.addConstraint(six_dof.get(), disables_collision);
  }
}

void Joint::set_frame_a(const btTransform& frame) {
  joint_.frame_a = frame;
  if (cone_twist_) {
    cone_twist_->setFrames(frame, joint_.frame_b);
  }
  for (const auto& six_dof : six_dofs_) {
    six_dof->getFrameOffsetA() = frame;
  }
}

void Joint::prepare() {
  if (joint_.value.type != ConstraintType::distance) {
    return;
  }
  const btVector3 start = joint_.frame_a.getOrigin();
  const btVector3 line =
      a_->getWorldTransform().invXform(b_->getWorldTransform() * joint_.frame_b.getOrigin()) -
      start;
  if (!line.fuzzyZero()) {
    const btVector3 x = line.normalized();
    btVector3 y;
    btVector3 z;
    btPlaneSpace1(x, y, z);
    set_frame_a(btTransform(btMatrix3x3(x, y, z).transpose(), start));
  }
}

ConstraintState Joint::state() const {
  return {as_glm(a_->getWorldTransform() * joint_.frame_a),
          as_glm(b_->getWorldTransform() * joint_.frame_b)};
}

}  // namespace flounce::stock
