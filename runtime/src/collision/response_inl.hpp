// The rules of position-based contact that strands, tissue and cloth have in common.
#if defined(FLOUNCE_COLLISION_RESPONSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_COLLISION_RESPONSE_INL
#undef FLOUNCE_COLLISION_RESPONSE_INL
#else
#define FLOUNCE_COLLISION_RESPONSE_INL
#endif

#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Overlap at rest is allowed with this much to spare, so that rounding makes no contact; m.
inline constexpr float overlap_slack = 2e-5F;

/// How far to keep from a collider: `radius`, or less for what is modelled nearer than that; m.
HWY_INLINE Real rest_clearance(Real radius, Real distance_at_rest, float slack = overlap_slack) {
  return min(radius, distance_at_rest - slack);
}

/// Coulomb friction on positions: the part of `move` along the surface, up to `limit`, which is the
/// coefficient times the depth. The caller takes it back.
HWY_INLINE Vec3 friction_correction(const Vec3& move, const Vec3& normal, Real limit) {
  return clamp_length(move - normal * dot(move, normal), limit);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
