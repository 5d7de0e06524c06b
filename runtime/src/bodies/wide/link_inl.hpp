// A lane's worth of one row's bodies, from the start of a step to its end.
#if defined(FLOUNCE_BODIES_WIDE_LINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_LINK_INL
#undef FLOUNCE_BODIES_WIDE_LINK_INL
#else
#define FLOUNCE_BODIES_WIDE_LINK_INL
#endif

#include "bodies/fluid_load.hpp"
#include "bodies/wide/freedom_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

inline constexpr BodyParameters no_body{.mass = 1.0F, .inertia = glm::vec3(1.0F)};

/// Bodies and the joints that they hang by. All is taken at the joint's pivot, but what is `passed`
/// is taken at the parent's. It lies in a workspace, so it starts with no values.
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
  Mask is_hinged;  ///< Its pivot cannot slide.

  Vec3 arm;    ///< To its centre.
  Vec3 lever;  ///< From the parent's pivot; none from a kinematic parent.
  Vec3 slip;   ///< The pivot's set velocity, less the parent's there.
  Twofold own_momentum;
  Twofold slip_momentum;
  Twofold passed_momentum;
  Twofold velocity;
  Twofold base;    ///< For the first of a chain, its parent's velocity.
  Twofold solved;  ///< At its centre, as the table of velocities was last given it.
  Real mass;       ///< With the step's drag.
  Symmetric inertia;
  Lanes<Velocity> velocities;
  std::array<Freedom, 3> turns;
  Inertia passed_inertia;

  Pose pose;
  Vec3 moments;     ///< About its own axes.
  Vec3 parent_arm;  ///< From the parent's centre to the pivot.
  Vec3 mending;     ///< The part of the slip that mends an error.
  Vec3 angles;
  Real peak_impulse;
  Real last_tension;
  Real tension;
  Real passed_tension;
  Twofold kept;  ///< Its velocity before errors were mended.
  std::array<Freedom, 3> slidings;

  [[nodiscard]] HWY_INLINE const Index* bodies() const { return &row->bodies[lane]; }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return std::min(width, row->lanes - lane); }
  [[nodiscard]] HWY_INLINE Vec3 pivot() const { return pose.position - arm; }
  [[nodiscard]] HWY_INLINE Twofold at_centre() const { return velocity_at(velocity, arm); }
  [[nodiscard]] HWY_INLINE const Twofold& parent_velocity() const {
    return above == nullptr ? base : above->velocity;
  }

  /// Adds the momentum that a change of its centre's velocity is.
  HWY_INLINE void push(const Twofold& change) {
    own_momentum =
        own_momentum + momentum_from({change.linear * mass, inertia * change.angular}, arm);
    is_pushed = true;
  }

  /// Takes its moments, and tells contacts and loops how it yields.
  HWY_NOINLINE WideYield set_moments(const Vec3& own, WideStep& step) {
    moments = own;
    const Mat3 axes = mat3_cast(pose.rotation);
    inertia = tensor_of(axes, own);
    const WideYield yield{1.0F / mass, tensor_of(axes, Vec3(glm::vec3(1.0F)) / own)};
    Yield spare;
    scatter(yield, pick(step.yields, bodies(), spare), &Yield::inverse_mass);
    is_stale = true;
    return yield;
  }
};

/// The mirror of a FluidLoad.
struct WideFluid {
  Real mass;
  Vec3 inertia;
  Twofold impulse;
};
static_assert(spans<WideFluid, FluidLoad>(0, 0));

HWY_NOINLINE inline WideFluid meet_flow(const Link& link, const WideStep& step) {
  std::array<FluidLoad, width> loads{};
  for (std::size_t lane = 0; lane < link.count(); ++lane) {
    const Index body = link.bodies()[lane];
    loads[lane] = fluid_load_on(step.state.colliders[body], step.parameters.bodies[body],
                                step.loads, step.parameters.step);
  }
  return gather<WideFluid>(pick(loads, lane_numbers.data(), loads[0]), &FluidLoad::mass);
}

/// One Newton step of Euler's equation, in the body's own axes.
HWY_INLINE Vec3 precessed(const Vec3& spin, const Vec3& moments, float step) {
  const Vec3 ratios = moments * (1.0F / moments.x);
  const Mat3 inertia({1.0F, 0.0F, 0.0F}, {0.0F, ratios.y, 0.0F}, {0.0F, 0.0F, ratios.z});
  const Vec3 momentum = ratios * spin;
  const Mat3 slope = inertia + (cross(spin, inertia) - cross_matrix(momentum)) * step;
  return spin - cross(spin, momentum) * step * inverse_transpose(slope);
}

/// Weighs the bodies, and leaves in `solved` the velocities that their loads alone would give.
/// bullet_solver.cpp explains each term.
HWY_NOINLINE inline void load_bodies(Link& link, WideStep& step) {
  static constexpr Impulse no_impulse;
  const float seconds = step.parameters.step;
  const Index* bodies = link.bodies();
  const auto body =
      gather<WideBody>(pick(step.parameters.bodies, bodies, no_body), &BodyParameters::scale);
  const auto [pose, velocity] = step.colliders_at(bodies);
  const WideFluid fluid = step.loads.flow->is_still_air() ? WideFluid{} : meet_flow(link, step);
  link.pose = pose;
  link.mass = body.mass + fluid.mass;
  link.last_tension = each_lane([&](std::size_t lane) {
    return bodies[lane] == no_index ? 0.0F : step.state.tensions[bodies[lane]];
  });
  const Real taut = link.last_tension * seconds;
  const WideYield yield =
      link.set_moments(max(body.inertia + fluid.inertia, {taut, taut, taut}), step);

  const Vec3& moments = link.moments;
  const Vec3 damped = velocity.angular * body.angular_keep;
  const Vec3 share = body.inertia / moments;
  const Mask is_round = (moments.x == moments.y) & (moments.y == moments.z) & (share.x == share.y) &
                        (share.y == share.z);
  Vec3 spin = damped * share.x;
  if (any(!is_round)) {
    const Vec3 own = precessed(conjugate(pose.rotation) * damped * share, moments, seconds);
    spin = select(is_round, spin, pose.rotation * own);
  }
  const Vec3 coasting =
      velocity.linear * body.linear_keep + Vec3(step.gravity * seconds) * body.scale;
  Twofold impulse =
      gather<Twofold>(pick(step.loads.impulses, bodies, no_impulse), &Impulse::linear) +
      fluid.impulse;
  impulse.linear += Mat3(step.loads.world_axes) * body.force * seconds;
  link.solved = Twofold{coasting * (body.mass / link.mass), spin} + yield.to(impulse);
  link.velocities = pick(step.velocities, bodies, step.spare_velocity);
}

/// The pivot keeps to the arcs that its two bodies' spins give it.
HWY_INLINE void allow_for_arcs(Link& link, const Vec3& spin, const Vec3& parent_spin, float step) {
  link.slip = select(link.is_hinged,
                     link.mending + arc_drift(spin, link.arm, step) +
                         arc_drift(parent_spin, link.parent_arm, step),
                     Vec3());
}

/// Sets up the joints. Every body must have been loaded.
HWY_NOINLINE inline void load_joints(Link& link, const WideStep& step) {
  const WideJoint joint(step, *link.row, link.lane);
  const Mask is_b = lanes_of(link.row->b_lanes, link.lane);
  const Real sign = select(is_b, 1.0F, -1.0F);
  const Vec3 parent_spin = select(is_b, joint.a.velocity.angular, joint.b.velocity.angular);
  link.arm = link.pose.position - joint.pivot;
  link.parent_arm = joint.pivot - select(is_b, joint.a.pose.position, joint.b.pose.position);
  link.angles = joint.memory.angles;
  link.peak_impulse = joint.memory.peak_impulse;
  link.slides = any(joint.slides);
  link.is_hinged = !joint.slides;
  link.own_momentum = {};
  link.push(link.solved);
  if (link.above == nullptr) {
    link.base =
        velocity_at({select(is_b, joint.a.velocity.linear, joint.b.velocity.linear), parent_spin},
                    link.parent_arm);
  }
  link.lever = link.above == nullptr ? Vec3() : joint.pivot - link.above->pivot();

  static constexpr Burden no_burden{1.0F, 1.0F};
  const Lanes<const Burden> burdens = pick(step.parameters.burdens, link.bodies(), no_burden);
  const Real burden_mass = each_lane([&](std::size_t lane) { return burdens[lane]->mass; });
  const Real burden_inertia = each_lane([&](std::size_t lane) { return burdens[lane]->inertia; });

  // Each coordinate turns the body about the one axis that leaves the other two alone.
  const Mat3 turning = inverse_transpose({joint.axes[3], joint.axes[4], joint.axes[5]}) * sign;
  link.turns[0].begin(turning.x, joint.laws[3], joint.memory.modes[3], burden_inertia);
  link.turns[1].begin(turning.y, joint.laws[4], joint.memory.modes[4], burden_inertia);
  link.turns[2].begin(turning.z, joint.laws[5], joint.memory.modes[5], burden_inertia);
  link.mending = Vec3();
  Real motors;
  for (int row = 0; row < 3; ++row) {
    const Law& law = joint.laws[row];
    link.mending += joint.axes[row] * (law.mending_speed * sign);
    motors += law.motor_impulse + joint.laws[3 + row].motor_impulse;
    if (link.slides) {
      // With no axis, the freedom does nothing in a lane that has a slip instead.
      link.slidings[row].begin(joint.axes[row] * select(joint.slides, sign, 0.0F), law,
                               joint.memory.modes[row], burden_mass);
    }
  }
  link.has_motors = any(motors > 0.0F);
  allow_for_arcs(link, select(is_b, joint.b.velocity.angular, joint.a.velocity.angular),
                 parent_spin, step.parameters.step);
}

HWY_INLINE void remember_joints(const Link& link, WideStep& step) {
  WideMemory memory{link.angles, link.peak_impulse};
  for (int row = 0; row < 3; ++row) {
    memory.modes[3 + row] = link.turns[row].mode;
    memory.impulses[3 + row] = link.turns[row].holding;
    if (link.slides) {
      memory.modes[row] = link.slidings[row].mode;
      memory.impulses[row] = link.slidings[row].holding;
    }
  }
  step.remember(memory, &link.row->joints[link.lane]);
}

/// Moves the bodies at their solved velocities, and leaves them with the kept ones.
HWY_INLINE void integrate(const Link& link, WideStep& step) {
  const float seconds = step.parameters.step;
  const Twofold moving = link.at_centre();
  const Vec3 turn = clamp_length(moving.angular * seconds, most_turn);
  const WideCollider moved{{link.pose.position + moving.linear * seconds,
                            normalize(from_small_rotation(turn) * link.pose.rotation)},
                           {coarsened(link.kept.linear),
                            coarsened(clamp_length(link.kept.angular, most_turn / seconds))}};
  Collider spare;
  scatter(moved, pick(step.state.colliders, link.bodies(), spare), &Collider::pose);
  const Real tension = max(link.tension, link.last_tension * tension_kept);
  for (std::size_t lane = 0; lane < link.count(); ++lane) {
    step.state.tensions[link.bodies()[lane]] = lane_of(tension, lane);
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
