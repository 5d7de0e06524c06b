// The three angles that a joint bounds: Euler angles; or twist and a swing vector for a cone; or a
// rotation vector where all three axes are free.
#if defined(FLOUNCE_BODIES_SOLVER_ANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_ANGLES_INL
#undef FLOUNCE_BODIES_SOLVER_ANGLES_INL
#else
#define FLOUNCE_BODIES_SOLVER_ANGLES_INL
#endif

#include "bodies/solver/soa_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A sine or cosine that divides is at least this, so that a Jacobian stays finite at gimbal lock.
inline constexpr float least_divisor = 0.05F;

/// The rotation of frame B in frame A.
struct WideAngles {
  Vec3 values;     ///< rad.
  Mat3 gradients;  ///< In frame A. Angle i changes at dot(gradients[i], ωb − ωa).
};

HWY_INLINE WideAngles select(Mask mask, const WideAngles& yes, const WideAngles& no) {
  return {
      select(mask, yes.values, no.values),
      {select(mask, yes.gradients.x, no.gradients.x), select(mask, yes.gradients.y, no.gradients.y),
       select(mask, yes.gradients.z, no.gradients.z)}};
}

/// Less its whole turns.
HWY_INLINE Real wrapped(Real angle) { return angle - 2.0F * pi * round(angle * (0.5F / pi)); }

/// Adds whole turns to bring an angle near its range. Only a range near a whole turn or more needs
/// `previous`, to remember which way it was wound.
HWY_INLINE Real unwind(const WideAxis& axis, Real angle, Real previous) {
  const Real target = select(
      axis.free(), axis.equilibrium,
      select(axis.upper - axis.lower > 1.5F * pi, previous, (axis.lower + axis.upper) * 0.5F));
  return angle - 2.0F * pi * round((angle - target) * (0.5F / pi));
}

/// Renames the axes in a cycle, so that each lane's middle Euler axis is Y.
struct AxisCycle {
  Mask from_x;
  Mask from_z;

  template <typename Three>
  [[nodiscard]] HWY_INLINE Three apply(const Three& a) const {
    return {select(from_x, a.z, select(from_z, a.y, a.x)),
            select(from_x, a.x, select(from_z, a.z, a.y)),
            select(from_x, a.y, select(from_z, a.x, a.z))};
  }
  [[nodiscard]] HWY_INLINE AxisCycle inverse() const { return {from_z, from_x}; }
};

/// R = Rz(γ)·Ry(β)·Rx(α). With u = (cos γ, sin γ, 0), the rates are
///   α̇ = u·ω / cos β,   β̇ = (z × u)·ω,   γ̇ = z·ω + α̇·sin β.
/// `may_flip` marks the lanes whose middle angle may pass 90°.
HWY_INLINE WideAngles euler_angles(const Quat& rotation, const Vec3& previous, Mask may_flip) {
  const Mat3 columns = mat3_cast(rotation);
  const Real sine = -columns.x.z;
  Real cosine = sqrt(columns.x.x * columns.x.x + columns.x.y * columns.x.y);
  Vec3 u = Vec3(columns.x.x, columns.x.y, 0.0F) * (1.0F / max(cosine, 1e-3F));
  Vec3 values(atan2(columns.y.z, columns.z.z), atan2(sine, cosine), atan2(u.y, u.x));
  if (const Mask coincide = cosine < 1e-3F; any(coincide)) {
    // Gimbal lock: the outer axes coincide, so the outer angles hold.
    values = select(coincide, Vec3(previous.x, values.y, previous.z), values);
    u = select(coincide, Vec3(cos(previous.z), sin(previous.z), 0.0F), u);
  }
  if (any(may_flip)) {
    const auto change_to = [&](const Vec3& next) HWY_ATTR {
      const Vec3 change(wrapped(next.x - previous.x), wrapped(next.y - previous.y),
                        wrapped(next.z - previous.z));
      return dot(change, change);
    };
    // A middle angle past 90° is the other solution.
    const Vec3 other(values.x + pi, pi - values.y, values.z + pi);
    const Mask flips = may_flip & (change_to(other) < change_to(values));
    values = select(flips, other, values);
    u = select(flips, -u, u);
    cosine = select(flips, -cosine, cosine);
  }
  const Vec3 first = u * (1.0F / copy_sign(max(abs(cosine), least_divisor), cosine));
  return {values, {first, {-u.y, u.x, 0.0F}, {first.x * sine, first.y * sine, 1.0F}}};
}

HWY_INLINE WideAngles euler_angles(const WideAxes& axes, const AxisCycle& cycle,
                                   const Quat& rotation, const Vec3& previous) {
  const auto reach = [](const WideAxis& axis) HWY_ATTR { return max(-axis.lower, axis.upper); };
  const Mask may_flip =
      cycle.apply(Vec3(reach(axes[0]), reach(axes[1]), reach(axes[2]))).y > 0.45F * pi;
  WideAngles angles =
      euler_angles(Quat(cycle.apply(rotation.axis), rotation.w), cycle.apply(previous), may_flip);
  if (any(cycle.from_x | cycle.from_z)) {
    const AxisCycle back = cycle.inverse();
    const auto& [x, y, z] = angles.gradients;
    angles = {back.apply(angles.values),
              back.apply(Mat3(back.apply(x), back.apply(y), back.apply(z)))};
  }
  angles.values = {unwind(axes[0], angles.values.x, previous.x),
                   unwind(axes[1], angles.values.y, previous.y),
                   unwind(axes[2], angles.values.z, previous.z)};
  return angles;
}

/// The swing-twist decomposition: a twist about X, then a swing of θ about an axis n in the YZ
/// plane. With x' the swung X axis, the swing vector θ·n changes at
///   n·(n·ω) + (x × n)·(θ / sin θ)·((x' × n)·ω).
HWY_INLINE WideAngles swing_and_twist(const WideAxis& twist, const Quat& rotation, Real previous) {
  const Vec3 swung = mat3_cast(rotation).x;
  const Vec3 normal(0.0F, -swung.z, swung.y);
  const Real sine = length(normal);
  const Real swing = atan2(sine, swung.x);
  const Vec3 axis = direction_or(normal, glm::vec3(0.0F, 1.0F, 0.0F));
  const Vec3 tangent =
      cross(swung, axis) * select(swing < 0.1F, 1.0F, swing / max(sine, least_divisor));
  // Folded right back, the twist's gradient would vanish, and the three could not be inverted.
  const Vec3 halfway = Vec3(1.0F + swung.x, swung.y, swung.z) * (1.0F / max(1.0F + swung.x, 0.01F));
  return {{unwind(twist, 2.0F * atan2(rotation.axis.x, rotation.w), previous), axis.y * swing,
           axis.z * swing},
          {halfway + swung * (1.0F - dot(halfway, swung)), axis * axis.y - tangent * axis.z,
           axis * axis.z + tangent * axis.y}};
}

/// `previous` chooses among angles that give the same rotation, so that limits may pass 180°.
HWY_INLINE WideAngles measure_angles(const Lanes<const JointParameters>& joints,
                                     const WideAxes& axes, Mask is_cone, const Quat& rotation,
                                     const Vec3& previous) {
  const Mask is_free = axes[0].free() & axes[1].free() & axes[2].free();
  WideAngles angles{Vec3(), glm::mat3(1.0F)};
  if (const Mask is_euler = !(is_free | is_cone); any(is_euler)) {
    const AxisCycle cycle{
        lanes_where([&](std::size_t lane) { return joints[lane]->middle_axis == 0; }),
        lanes_where([&](std::size_t lane) { return joints[lane]->middle_axis == 2; })};
    angles = euler_angles(axes, cycle, rotation, previous);
  }
  if (any(is_cone)) {
    angles = select(is_cone, swing_and_twist(axes[0], rotation, previous.x), angles);
  }
  if (any(is_free)) {
    angles = select(is_free, {to_rotation_vector(rotation), glm::mat3(1.0F)}, angles);
  }
  return angles;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
