// The directions that a bone may take: a cone, and ranges of pitch and yaw, as in
// VRMC_springBone_limit.
#if defined(FLOUNCE_STRANDS_LIMITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_LIMITS_INL
#undef FLOUNCE_STRANDS_LIMITS_INL
#else
#define FLOUNCE_STRANDS_LIMITS_INL
#endif

#include "simd/rigid_inl.hpp"
#include "strands/strand_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// The nearest direction that is within `chord` of `centre`, on the unit sphere.
HWY_INLINE Vec3 within_cone(const Vec3& direction, const Vec3& centre, Real chord) {
  const Vec3 bent = direction - centre;
  const Real half_squared = min(chord * chord * 0.25F, 1.0F);
  const Vec3 across =
      direction_or(direction - centre * dot(direction, centre), any_perpendicular(centre));
  const Vec3 at_limit =
      centre * (1.0F - 2.0F * half_squared) + across * (chord * sqrt(1.0F - half_squared));
  return select((dot(bent, bent) > chord * chord) & (half_squared < 1.0F), at_limit, direction);
}

/// Limits in axes of their own, which turn with the animated bone.
HWY_NOINLINE inline Vec3 within_turned_limits(const StrandStep& step, simd::Slot at,
                                              const RowWork& work, const Vec3& direction) {
  const RowLimits& limits = step.parameters.limits[at.block];
  const Mat3 parent = load(step.frames[step.layout.rows[at.block].above].linear, at.lane);
  const Quat rotation = load(work.rotation, at.lane);
  const Vec3 y = normalize(parent * (rotation * load(limits.y, at.lane)));
  const Vec3 z = normalize(cross(parent * (rotation * load(limits.x, at.lane)), y));
  const Vec3 x = cross(y, z);
  const Real max_pitch = load(limits.pitch, at.lane);
  const Real max_sine = load(limits.yaw_sine, at.lane);
  const Real pitch = clamp(atan2(dot(direction, z), dot(direction, y)), -max_pitch, max_pitch);
  const Real sine = clamp(dot(direction, x), -max_sine, max_sine);
  const Vec3 ranged = x * sine + (y * cos(pitch) + z * sin(pitch)) * sqrt(1.0F - sine * sine);
  return within_cone(select((max_pitch < pi) | (max_sine < 1.0F), ranged, direction), y,
                     load(step.parameters.rows[at.block].bend, at.lane));
}

/// Where the limits put the bone's present direction.
HWY_INLINE Vec3 within_limits(const StrandStep& step, simd::Slot at, const RowWork& work) {
  const RowParameters& row = step.parameters.rows[at.block];
  const Vec3 direction = load(work.direction, at.lane);
  const Vec3 in_cone = within_cone(direction, load(work.rest, at.lane), load(row.bend, at.lane));
  return row.turned_lanes == 0 ? in_cone
                               : select(lanes_of(row.turned_lanes, at.lane),
                                        within_turned_limits(step, at, work, direction), in_cone);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
