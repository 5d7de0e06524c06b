// A triangle in each lane.
#if defined(FLOUNCE_COLLISION_TRIANGLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_COLLISION_TRIANGLE_INL
#undef FLOUNCE_COLLISION_TRIANGLE_INL
#else
#define FLOUNCE_COLLISION_TRIANGLE_INL
#endif

#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// The barycentric coordinates of the point that is nearest to the origin, with no branches.
HWY_INLINE Vec3 nearest_barycentric(const Mat3& corners) {
  const Vec3 areas = cross(corners.y - corners.x, corners.z - corners.x) * cofactors(corners);
  const auto along = [](const Vec3& from, const Vec3& to) HWY_ATTR {
    return clamp(dot(from, from - to) / (dot(to - from, to - from) + 1e-30F), 0.0F, 1.0F);
  };
  const Vec3 t(along(corners.y, corners.z), along(corners.z, corners.x),
               along(corners.x, corners.y));
  Vec3 best(0.0F, 1.0F - t.x, t.x);
  for (const Vec3& other : {Vec3(t.y, 0.0F, 1.0F - t.y), Vec3(1.0F - t.z, t.z, 0.0F)}) {
    best = select(dot(corners * other, corners * other) < dot(corners * best, corners * best),
                  other, best);
  }
  return select(min(areas.x, min(areas.y, areas.z)) > 0.0F,
                areas * (1.0F / (areas.x + areas.y + areas.z)), best);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
