// A contact wins over a limit. The trees are exact and contacts are not, so a limit would otherwise
// hold a skirt inside a thigh. Where something that cannot give way presses a joint against its
// limit, that limit becomes a soft spring.
#if defined(FLOUNCE_BODIES_SOLVER_YIELD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_YIELD_INL
#undef FLOUNCE_BODIES_SOLVER_YIELD_INL
#else
#define FLOUNCE_BODIES_SOLVER_YIELD_INL
#endif

#include "bodies/solver/link_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A limit stays exact under contacts that would move its subtree at less than this; m/s².
inline constexpr float yield_acceleration = 50.0F;
/// The damper of a limit that yields, for each unit of its subtree's mass or inertia; 1/s.
inline constexpr float yield_damping = 24.0F;
/// A limit softens fully in this time under twice what it bears; s.
inline constexpr float softening_time = 0.1F;
/// A limit that is let go firms up over this time. At once, it would throw its body back; s.
inline constexpr float firming_time = 0.5F;

/// `pressure` is the contacts' impulse along the axis. More than `borne` against the limit takes it
/// toward `soft`. Less leaves it as it is, so that a lasting contact comes to rest.
HWY_INLINE void yield_to(Dof& dof, Real pressure, Real borne, Real soft, float seconds) {
  const ConstraintRow& row = dof.row;
  const Real side =
      select(row.bias_speed == 0.0F, dof.active.limit, copy_sign(1.0F, -row.bias_speed));
  const Real outward = select(row.locked() & (row.give == 0.0F), 0.0F, pressure * side);
  const Real firmer = max(dof.yielding - seconds / firming_time, 0.0F);
  const Real softer = dof.yielding + max(outward / borne - 1.0F, 0.0F) * (seconds / softening_time);
  dof.yielding = select(outward > 0.0F, min(softer, 1.0F), firmer);
  dof.limit_firmness =
      select(dof.yielding * dof.limit_firmness > soft, soft / dof.yielding, dof.limit_firmness);
}

/// A pivot that is locked alike on every axis may take any axes. This puts the first along the arm,
/// and the second the way that the pivot has been pushed aside. Gives those lanes.
HWY_INLINE Mask align_with_arm(Link& link, Mask among) {
  auto& [x, y, z] = static_cast<std::array<Dof, 3>&>(link.slidings);
  const Mask is_ball = among & x.row.locked() & y.row.locked() & z.row.locked() &
                       (x.row.give > 0.0F) & (x.row.give == y.row.give) &
                       (x.row.give == z.row.give);
  const auto sum_of = [&](Real ConstraintRow::* speed) HWY_ATTR {
    return x.axis * x.row.*speed + y.axis * y.row.*speed + z.axis * z.row.*speed;
  };
  const Vec3 target = sum_of(&ConstraintRow::min_speed);
  const Vec3 bias = sum_of(&ConstraintRow::bias_speed);
  const Vec3 along = direction_or(link.arm, x.axis);
  const Vec3 across = direction_or(bias - along * dot(bias, along), any_perpendicular(along));
  for (const auto& [dof, axis] :
       {std::pair(&x, along), std::pair(&y, across), std::pair(&z, cross(along, across))}) {
    dof->axis = select(is_ball, axis, dof->axis);
    dof->row.min_speed = select(is_ball, dot(target, axis), dof->row.min_speed);
    dof->row.max_speed = select(is_ball, dof->row.min_speed, dof->row.max_speed);
    dof->row.bias_speed = select(is_ball, dot(bias, axis), dof->row.bias_speed);
  }
  return is_ball;
}

HWY_NOINLINE inline void yield_to_contacts(Link& link, const WideStep& step) {
  static constexpr Impulse no_impulse;
  const SpatialVector about_centre =
      step.pressures.empty()
          ? SpatialVector{}
          : gather<SpatialVector>(pick(step.pressures, link.bodies(), no_impulse),
                                  &Impulse::linear);
  Real busy = dot(about_centre, about_centre);
  for (std::size_t row = 0; row < 3; ++row) {
    busy += link.turns[row].yielding + link.slidings[row].yielding;
  }
  if (!any(busy > 0.0F)) {
    return;
  }
  const SpatialVector pressure = momentum_from(about_centre, link.arm);
  const float seconds = step.parameters.step;
  const auto [mass, inertia] = subtrees_of(link, step);
  const Real borne = link.scale * (yield_acceleration * seconds);
  for (Dof& turn : link.turns) {
    yield_to(turn, dot(turn.axis, pressure.angular), borne * sqrt(mass * inertia),
             inertia * (yield_damping * seconds), seconds);
  }
  if (!link.slides) {
    return;
  }
  // As in Bullet, a compliant pivot is pushed aside, but the chain is not stretched.
  const Mask is_ball = align_with_arm(link, busy > 0.0F);
  for (std::size_t row = 0; row < 3; ++row) {
    Dof& slide = link.slidings[row];
    const Real load = dot(slide.axis, pressure.linear);
    yield_to(slide, row == 0 ? select(is_ball, 0.0F, load) : load, borne * mass,
             mass * (yield_damping * seconds), seconds);
  }
  auto& [along, aside, across] = static_cast<std::array<Dof, 3>&>(link.slidings);
  across.yielding = select(is_ball, 0.0F, across.yielding);
  across.limit_firmness = select(is_ball, aside.limit_firmness, across.limit_firmness);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
