// The laws of joints for one step, in lanes. joint_rows.cpp gives the reasons for each term.
#if defined(FLOUNCE_BODIES_WIDE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_ROWS_INL
#undef FLOUNCE_BODIES_WIDE_ROWS_INL
#else
#define FLOUNCE_BODIES_WIDE_ROWS_INL
#endif

#include "bodies/joint_rows.hpp"
#include "bodies/wide/angles_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// As Row, without its axis.
struct Law {
  Real impedance;
  Real drive;
  Real min_speed;
  Real max_speed;
  Real mending_speed;
  Real motor_speed;
  Real motor_impulse;

  [[nodiscard]] HWY_INLINE Mask locked() const { return min_speed == max_speed; }
};

/// A lane's worth of a batch's joints, from the poses and velocities that the last step left.
class WideJoint {
 public:
  HWY_NOINLINE WideJoint(const WideStep& step, const JointBatch& batch, std::size_t lane)
      : a(step.colliders_at(&batch.a[lane])),
        b(step.colliders_at(&batch.b[lane])),
        memory(step.memories_at(&batch.joints[lane])),
        step_(step),
        seconds_(step.parameters.step),
        bodies_a_(&batch.a[lane]),
        bodies_b_(&batch.b[lane]),
        joints_(pick(step.parameters.joints, &batch.joints[lane], no_joint)),
        give_(gather<WideGive>(joints_, &JointParameters::scale)) {
    const Pose frame_a = a.pose * gather<Pose>(joints_, &JointParameters::frame_a);
    const Pose frame_b = b.pose * gather<Pose>(joints_, &JointParameters::frame_b);
    const Mat3 frame_axes = mat3_cast(frame_a.rotation);
    pivot = frame_b.position;
    slides = lanes_where(
        [&](std::size_t own) { return joints_[own]->slides && lane + own < batch.lanes; });
    add_linear(frame_a.position, frame_axes);
    add_angular(conjugate(frame_a.rotation) * frame_b.rotation, frame_axes);
  }

  [[nodiscard]] HWY_INLINE Real scale() const { return give_.scale; }

  /// The impulse about a body's centre that a unit impulse along a row is.
  [[nodiscard]] HWY_INLINE Twofold leverage(int row, const WideCollider& body) const {
    return row < 3 ? momentum_from({axes[row], Vec3()}, pivot - body.pose.position)
                   : Twofold{Vec3(), axes[row]};
  }

  WideCollider a;
  WideCollider b;
  WideMemory memory;
  Vec3 pivot;
  Mask slides{};
  std::array<Vec3, rows_per_joint> axes{};
  std::array<Law, rows_per_joint> laws{};

 private:
  /// A joint coordinate at the start of the step.
  struct Coordinate {
    Real value;
    Real speed;
    Real drift;
  };

  template <typename Member>
  [[nodiscard]] HWY_INLINE WideAxes axes_at(Member member) const {
    return {gather<WideAxis>(joints_, member), gather<WideAxis>(joints_, member, 8),
            gather<WideAxis>(joints_, member, 16)};
  }

  [[nodiscard]] HWY_INLINE Mask is_of(ConstraintType type) const {
    return lanes_where([&](std::size_t lane) { return joints_[lane]->type == type; });
  }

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
      const Real place = gather<Fours>(joints_, &JointParameters::linear, 8 * row).first.x;
      const Real mending = mending_of(row, lock_bias * (place - dot(pivot - origin, axes[row])));
      const Real speed = mending - dot(drift, axes[row]);
      laws[row] = {.min_speed = speed, .max_speed = speed, .mending_speed = mending};
    }
  }

  HWY_NOINLINE void add_sliding(const Vec3& origin, const Mat3& frame, const Vec3& arcs) {
    const WideAxes linear = axes_at(&JointParameters::linear);
    const Vec3 relative = b.velocity_at(pivot) - a.velocity_at(pivot);
    Vec3 drift = arcs;
    for (int row = 0; row < 3; ++row) {
      const WideAxis& axis = linear[row];
      const Real place = clamp(dot(pivot - origin, axes[row]), axis.lower, axis.upper);
      drift -= cross(a.velocity.angular, axes[row]) *
               clamp(dot(relative, axes[row]) * seconds_, axis.lower - place, axis.upper - place);
    }
    Vec3 offsets = (pivot - origin) * frame;
    Vec3 drifts = drift * frame;
    Real passing;
    const Mask is_distance = is_of(ConstraintType::distance);
    if (any(is_distance)) {
      const Vec3 direction = direction_or(pivot - origin, frame.x);
      const Real distance = length(pivot - origin);
      passing = length(cross(direction, b.velocity_at(pivot) - a.velocity_at(origin))) * seconds_;
      const Vec3 own_arcs = arcs + arc_drift(a.velocity.angular, pivot - origin, seconds_);
      const Real parting = sqrt(distance * distance + passing * passing) - distance;
      offsets.x = select(is_distance, distance, offsets.x);
      drifts.x = select(is_distance, parting / seconds_ + dot(direction, own_arcs), drifts.x);
      axes[0] = select(is_distance, direction, frame.x);
      axes[1] = select(is_distance, any_perpendicular(direction), frame.y);
      axes[2] = cross(axes[0], axes[1]);
    }
    add(0, linear[0], {offsets.x, 0.0F, drifts.x});
    add(1, linear[1], {offsets.y, 0.0F, drifts.y});
    add(2, linear[2], {offsets.z, 0.0F, drifts.z});
    if (any(is_distance)) {
      steady_line(is_distance, pivot - origin, linear[0].upper, passing);
    }
  }

  /// Gives distance joints their two sideways laws.
  HWY_INLINE void steady_line(Mask is_distance, const Vec3& line, Real longest, Real passing) {
    const Real shortest = give_.scale * shortest_line;
    const Real pull =
        max(abs(memory.impulses[0]) + abs(laws[0].drive), memory.peak_impulse * tension_kept);
    memory.peak_impulse = select(is_distance, pull, 0.0F);
    const Real lightest = 1.0F / (yields()[0].inverse_mass + yields()[1].inverse_mass);
    const Real excess = pull * seconds_ / max(length(line), shortest) - lightest * sideways_share;
    const Real widest = max(longest, shortest) * most_swing;
    const Mask is_fast = is_distance & (passing > widest * 0.5F);
    Real spin_lost;
    if (any(is_distance & (excess > 0.0F))) {
      spin_lost = each_lane([&](std::size_t lane) { return step_.spin_lost(bodies_a_[lane]); });
    }
    for (const int row : {1, 2}) {
      Law& law = laws[row];
      const Real at_rest = -dot(axes[row], cross(a.velocity.angular, line));
      law.impedance = select(is_distance, 2.0F * max(excess, 0.0F), law.impedance);
      law.drive = select(is_distance, law.impedance * at_rest * (1.0F - spin_lost), law.drive);
      law.min_speed = select(is_fast, at_rest - widest / seconds_, law.min_speed);
      law.max_speed = select(is_fast, at_rest + widest / seconds_, law.max_speed);
    }
  }

  HWY_INLINE void add_angular(const Quat& rotation, const Mat3& frame) {
    WideAxes angular = axes_at(&JointParameters::angular);
    const Mask is_cone = is_of(ConstraintType::cone_twist);
    const WideAngles angles = measure_angles(joints_, angular, is_cone, rotation, memory.angles);
    Vec3 values = memory.angles = angles.values;
    axes[3] = frame * angles.gradients.x;
    axes[4] = frame * angles.gradients.y;
    axes[5] = frame * angles.gradients.z;
    Real wall;
    const Mask is_elliptic = is_cone & !(angular[1].locked() | angular[2].locked() |
                                         (angular[1].free() & angular[2].free()));
    if (any(is_elliptic)) {
      wall = face_ellipse(is_elliptic, angular, values);
    }
    add_angle(3, angular[0], values.x);
    add_angle(4, angular[1], values.y);
    add_angle(5, angular[2], values.z);
    laws[5].impedance += wall;
  }

  /// Turns the two swings into one across the ellipse's nearest tangent and a free one along it.
  /// Gives the impedance of that curved wall.
  HWY_NOINLINE Real face_ellipse(Mask lanes, WideAxes& angular, Vec3& values) {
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
    return select(lanes, abs(memory.impulses[4]) * curvature * seconds_, 0.0F);
  }

  HWY_INLINE void add_angle(int row, WideAxis& axis, Real angle) {
    const Real speed = dot(axes[row], b.velocity.angular - a.velocity.angular);
    const Real free_part = give_.softness * axis.upper;
    const Mask is_soft = (give_.softness < 1.0F) & (abs(angle) > free_part) & !axis.locked();
    if (any(is_soft)) {
      const Real fade = min((abs(angle) - free_part) / (axis.upper - free_part), 1.0F);
      const Real stiffness = fade * axis.mass * (fade_frequency * fade_frequency);
      axis.equilibrium = select(is_soft, copy_sign(free_part, angle), axis.equilibrium);
      axis.stiffness = select(is_soft, stiffness, axis.stiffness);
      axis.damping = select(is_soft & (speed * angle > 0.0F),
                            2.0F * give_.relaxation * sqrt(stiffness * axis.mass), axis.damping);
    }
    add(row, axis, {angle, speed, 0.0F});
  }

  [[nodiscard]] HWY_INLINE Real mending_of(int row, Real distance) const {
    const Real wanted = distance * (1.0F / seconds_);
    const Real fastest =
        row < 3 ? max(give_.scale * fastest_linear_mending, abs(wanted) * least_mending_share)
                : Real(fastest_angular_mending);
    return clamp(wanted, -fastest, fastest);
  }

  HWY_INLINE void add(int row, const WideAxis& axis, const Coordinate& at) {
    const Mask locked = axis.locked();
    const Real error = clamp(at.value, axis.lower, axis.upper) - at.value;
    const Real mending = mending_of(row, select(locked, lock_bias, give_.bias) * error);
    const auto outward_bound = [&](Real room, Real speed) HWY_ATTR {
      return max(max(room, 0.0F) * (1.0F / seconds_), (1.0F - give_.relaxation) * speed);
    };
    const Real least = max(mending, 0.0F) - outward_bound(at.value - axis.lower, -at.speed);
    const Real most = min(mending, 0.0F) + outward_bound(axis.upper - at.value, at.speed);
    const Mask is_sprung = (axis.stiffness > 0.0F) & !locked;
    Real damping = axis.damping;
    if (any(is_sprung & (damping < axis.stiffness * seconds_))) {
      damping = stable_damping(row, axis);
    }
    const Real force = axis.stiffness * (at.value - axis.equilibrium) + damping * at.drift;
    laws[row] = {select(is_sprung, damping * seconds_, 0.0F),
                 select(is_sprung, force * -seconds_, 0.0F),
                 select(locked, mending, least) - at.drift,
                 select(locked, mending, most) - at.drift,
                 mending,
                 axis.motor_speed - at.drift,
                 select(locked, 0.0F, axis.motor_force * seconds_)};
  }

  /// Of a and b. Few joints need them.
  [[nodiscard]] HWY_NOINLINE const std::array<WideYield, 2>& yields() {
    if (!std::exchange(has_yields_, true)) {
      yields_ = {step_.yields_at(bodies_a_), step_.yields_at(bodies_b_)};
    }
    return yields_;
  }

  [[nodiscard]] HWY_NOINLINE Real stable_damping(int row, const WideAxis& axis) {
    const auto& [yield_a, yield_b] = yields();
    const Twofold on_a = leverage(row, a);
    const Twofold on_b = leverage(row, b);
    const Real response = dot(on_a, yield_a.to(on_a)) + dot(on_b, yield_b.to(on_b));
    const Real reach = axis.stiffness * seconds_;
    return max(axis.damping, max(reach * 0.5F - 2.0F * lightest_share / (response * seconds_),
                                 reach - axis.mass / seconds_));
  }

  const WideStep& step_;
  float seconds_;
  const Index* bodies_a_;
  const Index* bodies_b_;
  Lanes<const JointParameters> joints_;
  WideGive give_;
  bool has_yields_ = false;
  std::array<WideYield, 2> yields_{};
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
