// The constraint rows of joints for one step: three linear, then three angular.
//
// A row bounds one coordinate C of frame B in frame A. With n its axis, and arms r from each centre
// to the pivot, which is frame B's origin:
//   linear    C = n·(pb − pa)      J = [−n, −ra × n, n, rb × n]
//   angular   C = an angle         J = [0, −n, 0, n], where n is that angle's gradient
//   K = J·M⁻¹·Jᵀ, whose inverse is the effective mass; the row's speed is J·v.
#if defined(FLOUNCE_BODIES_SOLVER_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_ROWS_INL
#undef FLOUNCE_BODIES_SOLVER_ROWS_INL
#else
#define FLOUNCE_BODIES_SOLVER_ROWS_INL
#endif

#include "bodies/joint_limits.hpp"
#include "bodies/solver/angles_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// The fraction of a locked axis's error that a step corrects (Baumgarte, 1972).
inline constexpr float baumgarte = 0.5F;
inline constexpr float max_linear_bias = 4.0F;    ///< m/s at scale 1.
inline constexpr float max_angular_bias = 12.0F;  ///< rad/s.
/// A spin widens a gap in proportion to it, so a wide one gets this much of its bias regardless.
inline constexpr float min_bias_fraction = 0.7F;
/// A compliant limit is a spring with a damper of this times its stiffness (Kelvin-Voigt); s.
inline constexpr float retardation_time = 0.0175F;
inline constexpr float fade_frequency = 30.0F;  ///< Of a soft limit at its stiffest; rad/s.
/// The lightest mass that a spring is taken to shake, as a fraction of its row's effective mass.
inline constexpr float lightest_fraction = 0.125F;
/// The fraction of their mass against which a distance joint's ends are sprung explicitly.
inline constexpr float explicit_mass_fraction = 0.5F;
/// A distance joint counts as at least this long; m at scale 1.
inline constexpr float shortest_line = 1e-3F;
/// Of a distance joint's line in a step, toward each of two sides; rad.
inline constexpr float max_swing = 0.7F * max_rotation;

/// The impulse along a row, in terms of its speed v at the end of the step:
///   λ = drive − impedance·v + λmotor + λlimit.
/// A spring k with a damper c has drive = −h·k·(C − equilibrium) and impedance = h·c. λmotor brings
/// v toward `motor_speed`, and λlimit is whatever keeps v between the bounds. A compliant limit
/// lets v pass them by give·λlimit, which is constraint force mixing (CFM).
struct ConstraintRow {
  Real impedance;
  Real drive;
  Real min_speed;
  Real max_speed;
  Real bias_speed;  ///< The part of those bounds that corrects an error of position.
  Real motor_speed;
  Real motor_impulse;  ///< The most that the motor gives.
  Real give;

  [[nodiscard]] HWY_INLINE Mask locked() const { return min_speed == max_speed; }
};

/// A lane's worth of a batch's joints, from the poses and velocities that the last step left.
class WideJoint {
 public:
  HWY_NOINLINE WideJoint(const WideStep& step, const JointBatch& batch, std::size_t lane)
      : a(step.colliders_at(&batch.a[lane])),
        b(step.colliders_at(&batch.b[lane])),
        cached(step.caches_at(&batch.joints[lane])),
        step_(step),
        seconds_(step.parameters.step),
        bodies_a_(&batch.a[lane]),
        bodies_b_(&batch.b[lane]),
        joints_(pick(step.parameters.joints, &batch.joints[lane], no_joint)),
        limits_(gather<WideLimitResponse>(joints_, &JointParameters::scale)) {
    const Pose frame_a = a.pose * gather<Pose>(joints_, &JointParameters::frame_a);
    const Pose frame_b = b.pose * gather<Pose>(joints_, &JointParameters::frame_b);
    const Mat3 frame_axes = mat3_cast(frame_a.rotation);
    pivot = frame_b.position;
    slides = lanes_where(
        [&](std::size_t own) { return joints_[own]->slides && lane + own < batch.lanes; });
    add_linear(frame_a.position, frame_axes);
    add_angular(conjugate(frame_a.rotation) * frame_b.rotation, frame_axes);
  }

  [[nodiscard]] HWY_INLINE Real scale() const { return limits_.scale; }

  /// One body's half of J: the impulse about its centre that a unit impulse along a row is.
  [[nodiscard]] HWY_INLINE SpatialVector jacobian(int row, const WideCollider& body) const {
    return row < 3 ? momentum_from({axes[row], Vec3()}, pivot - body.pose.position)
                   : SpatialVector{Vec3(), axes[row]};
  }

  WideCollider a;
  WideCollider b;
  WideJointCache cached;
  Vec3 pivot;
  Mask slides{};
  std::array<Vec3, rows_per_joint> axes{};
  std::array<ConstraintRow, rows_per_joint> rows{};

 private:
  /// A joint coordinate at the start of the step.
  struct Coordinate {
    Real value;
    Real speed;
    Real drift;  ///< What curved paths add to its mean speed over the step.
  };

  // The pivots move on arcs, so equal velocities would still part them by h²/2 times their
  // centripetal and Coriolis acceleration,
  //   ωb × (ωb × rb) − ωa × (ωa × ra) − 2·ωa × slide.
  // That drift is taken off each row's target speed.
  HWY_INLINE void add_linear(const Vec3& origin, const Mat3& frame) {
    axes[0] = frame.x;
    axes[1] = frame.y;
    axes[2] = frame.z;
    const Vec3 drift = arc_drift(b.velocity.angular, pivot - b.pose.position, seconds_) -
                       arc_drift(a.velocity.angular, pivot - a.pose.position, seconds_);
    if (any(slides)) {
      add_sliding(origin, frame, drift);
      return;
    }
    for (int row = 0; row < 3; ++row) {
      const Real place = axis_of<Fours>(joints_, &JointParameters::linear, row).first.x;
      const Real bias_velocity =
          bias_speed_of(row, baumgarte * (place - dot(pivot - origin, axes[row])));
      const Real speed = bias_velocity - dot(drift, axes[row]);
      rows[row] = {.min_speed = speed, .max_speed = speed, .bias_speed = bias_velocity};
    }
  }

  HWY_NOINLINE void add_sliding(const Vec3& origin, const Mat3& frame, const Vec3& arcs) {
    WideAxes linear = axes_of(joints_, &JointParameters::linear);
    const Vec3 relative = b.velocity_at(pivot) - a.velocity_at(pivot);
    Vec3 drift = arcs;
    for (int row = 0; row < 3; ++row) {
      // The Coriolis term counts only a slide that the limits allow, or a fast spin would feed on
      // its own drift.
      const WideAxis& axis = linear[row];
      const Real place = clamp(dot(pivot - origin, axes[row]), axis.lower, axis.upper);
      drift -= cross(a.velocity.angular, axes[row]) *
               clamp(dot(relative, axes[row]) * seconds_, axis.lower - place, axis.upper - place);
    }
    Vec3 offsets = (pivot - origin) * frame;
    Vec3 drifts = drift * frame;
    add_lever_compliance(offsets, linear);
    Real passing;
    const Mask is_distance = is_of(joints_, ConstraintType::distance);
    if (any(is_distance)) {
      // C = |pb − pa|. Points that pass each other draw apart, as well as moving on their own arcs.
      const Vec3 direction = direction_or(pivot - origin, frame.x);
      const Real distance = length(pivot - origin);
      passing = length(cross(direction, b.velocity_at(pivot) - a.velocity_at(origin))) * seconds_;
      const Vec3 own_arcs = arcs + arc_drift(a.velocity.angular, pivot - origin, seconds_);
      const Real parting = sqrt(distance * distance + passing * passing) - distance;
      offsets.x = select(is_distance, distance, offsets.x);
      drifts.x = select(is_distance, parting / seconds_ + dot(direction, own_arcs), drifts.x);
      axes[0] = select(is_distance, direction, frame.x);
      axes[1] = select(is_distance, any_perpendicular(direction), frame.y);
      axes[2] = select(is_distance, cross(axes[0], axes[1]), frame.z);
    }
    add(0, linear[0], {offsets.x, 0.0F, drifts.x});
    add(1, linear[1], {offsets.y, 0.0F, drifts.y});
    add(2, linear[2], {offsets.z, 0.0F, drifts.z});
    if (any(is_distance)) {
      add_sideways_rows(is_distance, pivot - origin, linear[0].upper, passing);
    }
  }

  /// A slide of d is a lever on frame A, so across it a compliant axis gives a further d² times the
  /// angular compliance.
  HWY_INLINE void add_lever_compliance(const Vec3& offsets, WideAxes& linear) const {
    const Vec3 slide(clamp(offsets.x, linear[0].lower, linear[0].upper),
                     clamp(offsets.y, linear[1].lower, linear[1].upper),
                     clamp(offsets.z, linear[2].lower, linear[2].upper));
    if (!any(dot(slide, slide) > 0.0F)) {
      return;
    }
    const std::array squares{slide.x * slide.x, slide.y * slide.y, slide.z * slide.z};
    const WideAxes angular = axes_of(joints_, &JointParameters::angular);
    for (int row = 0; row < 3; ++row) {
      const int next = (row + 1) % 3;
      const int last = (row + 2) % 3;
      linear[row].compliance += select(
          linear[row].compliance > 0.0F,
          squares[next] * angular[last].compliance + squares[last] * angular[next].compliance,
          0.0F);
    }
  }

  /// The geometric stiffness of a distance joint: a pull T along a line of length L springs its
  /// ends sideways by T/L. Under a heavy load that is too stiff for an explicit step, so the excess
  /// is taken implicitly. Nor can a step follow a line that swings faster than a body may turn.
  HWY_INLINE void add_sideways_rows(Mask is_distance, const Vec3& line, Real longest,
                                    Real passing) {
    const Real shortest = limits_.scale * shortest_line;
    const Real pull =
        max(abs(cached.impulses[0]) + abs(rows[0].drive), cached.peak_impulse * tension_decay);
    cached.peak_impulse = select(is_distance, pull, 0.0F);
    const Real lightest =
        1.0F / (inverse_masses()[0].inverse_mass + inverse_masses()[1].inverse_mass);
    const Real excess =
        pull * seconds_ / max(length(line), shortest) - lightest * explicit_mass_fraction;
    const Real widest = max(longest, shortest) * max_swing;
    const Mask is_fast = is_distance & (passing > widest * 0.5F);
    Real spin_lost;
    if (any(is_distance & (excess > 0.0F))) {
      spin_lost = each_lane([&](std::size_t lane) { return step_.spin_lost(bodies_a_[lane]); });
    }
    for (const int row : {1, 2}) {
      ConstraintRow& sideways = rows[row];
      // A row's speed is seen from `a`, but the line does not turn with it. Half of the damping is
      // lost as `a` turns under it. To count on spin that `a` is about to lose would make the
      // damper lag, and feed a zigzag.
      const Real at_rest = -dot(axes[row], cross(a.velocity.angular, line));
      sideways.impedance = select(is_distance, 2.0F * max(excess, 0.0F), sideways.impedance);
      sideways.drive =
          select(is_distance, sideways.impedance * at_rest * (1.0F - spin_lost), sideways.drive);
      sideways.min_speed = select(is_fast, at_rest - widest / seconds_, sideways.min_speed);
      sideways.max_speed = select(is_fast, at_rest + widest / seconds_, sideways.max_speed);
    }
  }

  HWY_INLINE void add_angular(const Quat& rotation, const Mat3& frame) {
    WideAxes angular = axes_of(joints_, &JointParameters::angular);
    const Mask is_cone = is_of(joints_, ConstraintType::cone_twist);
    const WideAngles angles = measure_angles(joints_, angular, is_cone, rotation, cached.angles);
    Vec3 values = cached.angles = angles.values;
    axes[3] = frame * angles.gradients.x;
    axes[4] = frame * angles.gradients.y;
    axes[5] = frame * angles.gradients.z;
    Real wall;
    if (any(is_cone)) {
      const Mask is_elliptic =
          lanes_where([&](std::size_t lane) { return has_elliptic_cone(*joints_[lane]); });
      wall = any(is_elliptic) ? linearise_cone(is_elliptic, angular, values) : wall;
    }
    add_angle(3, angular[0], values.x);
    add_angle(4, angular[1], values.y);
    add_angle(5, angular[2], values.z);
    rows[5].impedance += wall;
  }

  /// Turns the two swings into a limit across the ellipse's tangent and a free row along it. The
  /// tangent is the nearest, or from deep inside the one ahead.
  ///
  /// Gives that free row's impedance. A load pressed into a curved wall is sprung along it by load
  /// times curvature, which in a narrow cone is too stiff for an explicit step.
  HWY_NOINLINE Real linearise_cone(Mask lanes, WideAxes& angular, Vec3& values) {
    const Vec3 spin = b.velocity.angular - a.velocity.angular;
    const Vec3 radii(1.0F, min(angular[1].upper, widest_cone), min(angular[2].upper, widest_cone));
    const Vec3 swing(0.0F, values.y, values.z);
    const Vec3 rate(0.0F, dot(axes[4], spin), dot(axes[5], spin));
    const Real inside = max(1.0F - length(swing / radii), 0.0F);
    const Vec3 heading = (swing + rate * (inside * seconds_)) / radii;
    const Vec3 edge = select(length(heading) > 1e-6F, normalize(heading), glm::vec3(0, 1.0F, 0));
    const Vec3 normal = normalize(edge / radii);
    const Real limit = dot(normal, edge * radii);
    const Real inertia =
        normal.y * normal.y * angular[1].mass + normal.z * normal.z * angular[2].mass;

    const Vec3 across = axes[4] * normal.y + axes[5] * normal.z;
    axes[5] = select(lanes, axes[5] * normal.y - axes[4] * normal.z, axes[5]);
    axes[4] = select(lanes, across, axes[4]);
    values.y = select(lanes, dot(normal, swing), values.y);
    angular[1].mass = select(lanes, inertia, angular[1].mass);
    angular[1].lower = select(lanes, -limit, angular[1].lower);
    angular[1].upper = select(lanes, limit, angular[1].upper);
    angular[2].lower = select(lanes, -unbounded, angular[2].lower);
    angular[2].upper = select(lanes, unbounded, angular[2].upper);
    const Real area = radii.y * radii.z;
    const Real curvature = limit * limit * limit / (area * area);
    return select(lanes, abs(cached.impulses[4]) * curvature * seconds_, 0.0F);
  }

  /// A soft limit fades in as a spring that stiffens, with critical damping of outward speed.
  HWY_INLINE void add_angle(int row, WideAxis& axis, Real angle) {
    const Real speed = dot(axes[row], b.velocity.angular - a.velocity.angular);
    const Real free_part = limits_.softness * axis.upper;
    const Mask is_soft = (limits_.softness < 1.0F) & (abs(angle) > free_part) & !axis.locked();
    if (any(is_soft)) {
      const Real fade = min((abs(angle) - free_part) / (axis.upper - free_part), 1.0F);
      const Real stiffness = fade * axis.mass * (fade_frequency * fade_frequency);
      axis.equilibrium = select(is_soft, copy_sign(free_part, angle), axis.equilibrium);
      axis.stiffness = select(is_soft, stiffness, axis.stiffness);
      axis.damping = select(is_soft & (speed * angle > 0.0F),
                            2.0F * limits_.relaxation * sqrt(stiffness * axis.mass), axis.damping);
    }
    add(row, axis, {angle, speed, 0.0F});
  }

  /// The speed that corrects `distance` in a step, within a cap.
  [[nodiscard]] HWY_INLINE Real bias_speed_of(int row, Real distance) const {
    const Real wanted = distance * (1.0F / seconds_);
    const Real fastest = row < 3
                             ? max(limits_.scale * max_linear_bias, abs(wanted) * min_bias_fraction)
                             : Real(max_angular_bias);
    return clamp(wanted, -fastest, fastest);
  }

  /// A limit is speculative, as a contact is: it allows the speed that just reaches it,
  ///   (lower − C)/h ≤ J·v ≤ (upper − C)/h,
  /// and beyond it asks for the bias β·error/h. With a compliance α and a retardation time τ,
  ///   λ = h·(error − τ·J·v)/α,
  /// which is the bias error/τ with the give α/(h·τ). It is stable for any τ of at least h.
  HWY_INLINE void add(int row, const WideAxis& axis, const Coordinate& at) {
    const Mask locked = axis.locked();
    const Real error = clamp(at.value, axis.lower, axis.upper) - at.value;
    const float recovery = 1.0F / std::max(retardation_time, seconds_);
    const Real bias_velocity =
        select(axis.compliance > 0.0F, error * recovery,
               bias_speed_of(row, select(locked, baumgarte, limits_.bias) * error));
    const auto outward_bound = [&](Real clearance, Real speed) HWY_ATTR {
      return max(max(clearance, 0.0F) * (1.0F / seconds_), (1.0F - limits_.relaxation) * speed);
    };
    const Real least = max(bias_velocity, 0.0F) - outward_bound(at.value - axis.lower, -at.speed);
    const Real most = min(bias_velocity, 0.0F) + outward_bound(axis.upper - at.value, at.speed);
    const Mask is_sprung = (axis.stiffness > 0.0F) & !locked;
    Real damping = axis.damping;
    if (any(is_sprung & (damping < axis.stiffness * seconds_))) {
      damping = stable_damping(row, axis);
    }
    const Real force = axis.stiffness * (at.value - axis.equilibrium) + damping * at.drift;
    rows[row] = {select(is_sprung, damping * seconds_, 0.0F),
                 select(is_sprung, force * -seconds_, 0.0F),
                 select(locked, bias_velocity, least) - at.drift,
                 select(locked, bias_velocity, most) - at.drift,
                 bias_velocity,
                 axis.motor_speed - at.drift,
                 select(locked, 0.0F, axis.motor_force * seconds_),
                 axis.compliance * (recovery / seconds_)};
  }

  /// Of a and b. Few joints need them.
  [[nodiscard]] HWY_NOINLINE const std::array<WideInverseMass, 2>& inverse_masses() {
    if (!std::exchange(has_inverse_masses_, true)) {
      inverse_masses_ = {step_.inverse_masses_at(bodies_a_), step_.inverse_masses_at(bodies_b_)};
    }
    return inverse_masses_;
  }

  /// The spring is explicit, which keeps its period and lets it ring; the damper c is implicit.
  /// That is stable while c > h·k/2 − 2m/h for the lightest mass m that the spring can shake, so
  /// damping is added only to springs too stiff for the step.
  [[nodiscard]] HWY_NOINLINE Real stable_damping(int row, const WideAxis& axis) {
    const auto& [inverse_a, inverse_b] = inverse_masses();
    const SpatialVector on_a = jacobian(row, a);
    const SpatialVector on_b = jacobian(row, b);
    const Real inverse_effective_mass = dot(on_a, inverse_a * on_a) + dot(on_b, inverse_b * on_b);
    const Real reach = axis.stiffness * seconds_;
    return max(axis.damping,
               max(reach * 0.5F - 2.0F * lightest_fraction / (inverse_effective_mass * seconds_),
                   reach - axis.mass / seconds_));
  }

  const WideStep& step_;
  float seconds_;
  const Index* bodies_a_;
  const Index* bodies_b_;
  Lanes<const JointParameters> joints_;
  WideLimitResponse limits_;
  bool has_inverse_masses_ = false;
  std::array<WideInverseMass, 2> inverse_masses_{};
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
