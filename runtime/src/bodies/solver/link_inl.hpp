// The links of the trees, from the start of a step to its end.
#if defined(FLOUNCE_BODIES_SOLVER_LINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_LINK_INL
#undef FLOUNCE_BODIES_SOLVER_LINK_INL
#else
#define FLOUNCE_BODIES_SOLVER_LINK_INL
#endif

#include "bodies/solver/dof_inl.hpp"
#include "bodies/solver/fluid_load.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

inline constexpr BodyParameters no_body{.mass = 1.0F, .inertia = glm::vec3(1.0F)};

/// A vector's worth of bodies, and the joints that they hang by. All is taken at the joint's pivot,
/// but what is `passed` is taken at the parent's. It lies in scratch memory, so it starts with no
/// values.
struct Link {
  const BodyRow* row;
  std::size_t lane;  ///< Its first, in that row.
  Link* above;       ///< Null for the first of a chain.
  Link* below;
  bool is_branch;  ///< It is the first of a chain that hangs from the side of another.
  bool slides;
  bool has_motors;
  bool is_stale;      ///< Its inertia must be factored again.
  bool is_pushed;     ///< Its momentum must be passed up again.
  bool has_moved;     ///< The present solve has worked its velocity out again.
  bool is_published;  ///< The table holds its present velocity.
  bool is_paired;     ///< A contact or a loop acts on one of its bodies.
  Mask in_use;
  Mask is_pinned;  ///< Its pivot cannot slide.

  Vec3 arm;    ///< To its centre.
  Vec3 lever;  ///< From the parent's pivot; none from a kinematic parent.
  Vec3 slip;   ///< The pivot's set velocity, less the parent's there.
  SpatialVector own_momentum;
  SpatialVector slip_momentum;
  SpatialVector passed_momentum;
  SpatialVector velocity;
  SpatialVector base;    ///< For the first of a chain, its parent's velocity.
  SpatialVector solved;  ///< At its centre, as the table of velocities was last given it.
  Real mass;             ///< With the step's drag.
  Symmetric inertia;
  Lanes<Velocity> velocities;
  DofTriple<true> turns;
  SpatialInertia passed_inertia;

  Pose pose;
  Vec3 moments;        ///< About its own axes.
  Vec3 parent_arm;     ///< From the parent's centre to the pivot.
  Vec3 bias_velocity;  ///< The part of the slip that corrects an error.
  Vec3 angles;
  Real scale;
  Real peak_impulse;
  Real last_tension;
  Real tension;
  Real passed_tension;
  SpatialVector kept;  ///< Its velocity before position correction.
  DofTriple<false> slidings;

  [[nodiscard]] HWY_INLINE const Index* bodies() const { return &row->bodies[lane]; }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return std::min(width, row->lanes - lane); }
  [[nodiscard]] HWY_INLINE Vec3 pivot() const { return pose.position - arm; }
  [[nodiscard]] HWY_INLINE SpatialVector at_centre() const { return velocity_at(velocity, arm); }
  [[nodiscard]] HWY_INLINE const SpatialVector& parent_velocity() const {
    return above == nullptr ? base : above->velocity;
  }

  /// Adds the momentum that a change of its centre's velocity is.
  HWY_INLINE void push(const SpatialVector& change) {
    own_momentum =
        own_momentum + momentum_from({change.linear * mass, inertia * change.angular}, arm);
    is_pushed = true;
  }

  /// Takes its principal moments, and publishes M⁻¹ for contacts and loops.
  HWY_NOINLINE WideInverseMass set_moments(const Vec3& own, WideStep& step) {
    moments = own;
    const Mat3 axes = mat3_cast(pose.rotation);
    inertia = tensor_of(axes, own);
    const Vec3 inverse_moments = Vec3(glm::vec3(1.0F)) / own;
    const WideInverseMass inverse{1.0F / mass, tensor_of(axes, inverse_moments)};
    InverseMass spare;
    const Lanes<InverseMass> records = pick(step.inverse_masses, bodies(), spare);
    scatter(inverse, records, &InverseMass::inverse_mass);
    scatter(Fours{inverse_moments, 0.0F}, records, &InverseMass::inverse_principal_moments);
    is_stale = true;
    return inverse;
  }
};

struct WideFluid {
  Real mass;
  Vec3 inertia;
  SpatialVector impulse;
};
static_assert(is_view_of<WideFluid, FluidLoad>(FLOUNCE_MEMBER(mass), FLOUNCE_MEMBER(inertia),
                                               FLOUNCE_MEMBER(impulse)));

HWY_NOINLINE inline WideFluid fluid_loads_on(const Link& link, const WideStep& step) {
  std::array<FluidLoad, width> loads{};
  for (std::size_t lane = 0; lane < link.count(); ++lane) {
    const Index body = link.bodies()[lane];
    loads[lane] = fluid_load_on(step.state.colliders[body], step.parameters.bodies[body],
                                step.loads, step.parameters.step);
  }
  return gather<WideFluid>(pick(loads, lane_numbers.data(), loads[0]), &FluidLoad::mass);
}

/// Euler's equation I·(ω' − ω) + h·ω' × I·ω' = 0 by one Newton step, in the body's own axes. Unlike
/// the explicit form it never gains energy (Catto, Numerical Methods, GDC 2015).
HWY_INLINE Vec3 gyroscopic_step(const Vec3& spin, const Vec3& moments, float step) {
  const Vec3 ratios = moments * (1.0F / moments.x);
  const Mat3 inertia({1.0F, 0.0F, 0.0F}, {0.0F, ratios.y, 0.0F}, {0.0F, 0.0F, ratios.z});
  const Vec3 momentum = ratios * spin;
  const Mat3 slope = inertia + (cross(spin, inertia) - cross_matrix(momentum)) * step;
  return spin - cross(spin, momentum) * step * inverse_transpose(slope);
}

/// Integrates the external loads, and leaves the unconstrained velocities in `solved`.
///
/// A pull T on an arm r turns a body like a spring of T·r, which an explicit step cannot follow
/// once h²·T·r passes the inertia: a taut chain with a heavy end would buzz, then burst. Just then
/// the spring is taken implicitly, which raises the inertia to h²·T·r but not the momentum
/// (Andrews, Teichmann and Kry, Geometric Stiffness for Real-time Constrained Multibody Dynamics,
/// 2017).
HWY_NOINLINE inline void load_bodies(Link& link, WideStep& step) {
  static constexpr Impulse no_impulse;
  const float seconds = step.parameters.step;
  const Index* bodies = link.bodies();
  const auto body =
      gather<WideBody>(pick(step.parameters.bodies, bodies, no_body), &BodyParameters::scale);
  const auto [pose, velocity] = step.colliders_at(bodies);
  const WideFluid fluid =
      step.loads.flow->is_still_air() ? WideFluid{} : fluid_loads_on(link, step);
  link.pose = pose;
  link.mass = body.mass + fluid.mass;
  link.last_tension = each_lane([&](std::size_t lane) {
    return bodies[lane] == no_index ? 0.0F : step.state.tensions[bodies[lane]];
  });
  const Real taut = link.last_tension * seconds;
  const WideInverseMass inverse =
      link.set_moments(max(body.inertia + fluid.inertia, {taut, taut, taut}), step);

  const Vec3& moments = link.moments;
  const Vec3 damped = velocity.angular * body.angular_decay;
  const Vec3 own_fraction = body.inertia / moments;
  const Mask is_round = (moments.x == moments.y) & (moments.y == moments.z) &
                        (own_fraction.x == own_fraction.y) & (own_fraction.y == own_fraction.z);
  Vec3 spin = damped * own_fraction.x;
  if (any(!is_round)) {
    const Vec3 own =
        gyroscopic_step(conjugate(pose.rotation) * damped * own_fraction, moments, seconds);
    spin = select(is_round, spin, pose.rotation * own);
  }
  const Vec3 coasting =
      velocity.linear * body.linear_decay + Vec3(step.loads.gravity * seconds) * body.scale;
  SpatialVector impulse =
      gather<SpatialVector>(pick(step.loads.impulses, bodies, no_impulse), &Impulse::linear) +
      fluid.impulse;
  impulse.linear += Mat3(step.loads.world_axes) * body.force * seconds;
  link.solved = SpatialVector{coasting * (body.mass / link.mass), spin} + inverse * impulse;
  link.velocities = pick(step.velocities, bodies, step.spare_velocity);
}

/// The pivot keeps to the arcs that its two bodies' spins give it.
HWY_INLINE void allow_for_arcs(Link& link, const Vec3& spin, const Vec3& parent_spin, float step) {
  link.slip = select(link.is_pinned,
                     link.bias_velocity + arc_drift(spin, link.arm, step) +
                         arc_drift(parent_spin, link.parent_arm, step),
                     Vec3());
}

/// The mass, then the inertia.
HWY_INLINE std::pair<Real, Real> subtrees_of(const Link& link, const WideStep& step) {
  static constexpr SubtreeMass no_subtree{1.0F, 1.0F};
  const Lanes<const SubtreeMass> subtrees =
      pick(step.parameters.subtrees, link.bodies(), no_subtree);
  return {each_lane([&](std::size_t lane) { return subtrees[lane]->mass; }),
          each_lane([&](std::size_t lane) { return subtrees[lane]->inertia; })};
}

/// Sets up the joints, once their bodies and those above them have been loaded.
HWY_NOINLINE inline void load_joints(Link& link, const WideStep& step) {
  const WideJoint joint(step, *link.row, link.lane);
  const Mask is_b = lanes_of(link.row->b_lanes, link.lane);
  const Real sign = select(is_b, 1.0F, -1.0F);
  const Vec3 parent_spin = select(is_b, joint.a.velocity.angular, joint.b.velocity.angular);
  link.arm = link.pose.position - joint.pivot;
  link.parent_arm = joint.pivot - select(is_b, joint.a.pose.position, joint.b.pose.position);
  link.angles = joint.cached.angles;
  link.scale = joint.scale();
  link.peak_impulse = joint.cached.peak_impulse;
  link.slides = any(joint.slides);
  link.is_pinned = !joint.slides;
  link.own_momentum = {};
  link.push(link.solved);
  if (link.above == nullptr) {
    link.base =
        velocity_at({select(is_b, joint.a.velocity.linear, joint.b.velocity.linear), parent_spin},
                    link.parent_arm);
  }
  link.lever = link.above == nullptr ? Vec3() : joint.pivot - link.above->pivot();

  const auto [subtree_mass, subtree_inertia] = subtrees_of(link, step);

  // Each coordinate turns the body about the one axis that leaves the other two alone.
  const Mat3 turning = inverse_transpose({joint.axes[3], joint.axes[4], joint.axes[5]}) * sign;
  link.turns[0].begin(turning.x, joint.rows[3], joint.cached.active[3], subtree_inertia);
  link.turns[1].begin(turning.y, joint.rows[4], joint.cached.active[4], subtree_inertia);
  link.turns[2].begin(turning.z, joint.rows[5], joint.cached.active[5], subtree_inertia);
  link.bias_velocity = Vec3();
  Real motors;
  for (int row = 0; row < 3; ++row) {
    const ConstraintRow& linear = joint.rows[row];
    link.bias_velocity += joint.axes[row] * (linear.bias_speed * sign);
    motors += linear.motor_impulse + joint.rows[3 + row].motor_impulse;
    link.turns[row].yielding = joint.cached.yielding[3 + row];
    link.slidings[row].yielding = joint.cached.yielding[row];
    if (link.slides) {
      // With no axis, the degree of freedom does nothing in a lane that has a slip instead.
      link.slidings[row].begin(joint.axes[row] * select(joint.slides, sign, 0.0F), linear,
                               joint.cached.active[row], subtree_mass);
    }
  }
  link.has_motors = any(motors > 0.0F);
  allow_for_arcs(link, select(is_b, joint.b.velocity.angular, joint.a.velocity.angular),
                 parent_spin, step.parameters.step);
}

HWY_INLINE void store_joints(const Link& link, WideStep& step) {
  WideJointCache cached{link.angles, link.peak_impulse};
  for (int row = 0; row < 3; ++row) {
    cached.active[3 + row] = link.turns[row].active;
    cached.impulses[3 + row] = link.turns[row].holding;
    cached.yielding[3 + row] = link.turns[row].yielding;
    if (link.slides) {
      cached.active[row] = link.slidings[row].active;
      cached.impulses[row] = link.slidings[row].holding;
      cached.yielding[row] = link.slidings[row].yielding;
    }
  }
  step.store(cached, &link.row->joints[link.lane]);
}

/// Moves the bodies at their corrected velocities, and leaves them with the kept ones.
HWY_INLINE void integrate(const Link& link, WideStep& step) {
  const float seconds = step.parameters.step;
  const SpatialVector moving = link.at_centre();
  const Vec3 turn = clamp_length(moving.angular * seconds, max_rotation);
  const WideCollider moved{{link.pose.position + moving.linear * seconds,
                            normalize(from_small_rotation(turn) * link.pose.rotation)},
                           {coarsened(link.kept.linear),
                            coarsened(clamp_length(link.kept.angular, max_rotation / seconds))}};
  Collider spare;
  scatter(moved, pick(step.state.colliders, link.bodies(), spare), &Collider::pose);
  const Real tension = max(link.tension, link.last_tension * tension_decay);
  for (std::size_t lane = 0; lane < link.count(); ++lane) {
    step.state.tensions[link.bodies()[lane]] = lane_of(tension, lane);
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
