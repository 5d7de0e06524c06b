// Lets a formula be written once, as a template on `Vec`: glm::vec3 for one point, or Vec3 for a
// point in each SIMD lane.
#if defined(FLOUNCE_SHAPES_GENERIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_GENERIC_INL
#undef FLOUNCE_SHAPES_GENERIC_INL
#else
#define FLOUNCE_SHAPES_GENERIC_INL
#endif

#include <algorithm>
#include <limits>

#include "collision/facets.hpp"
#include "collision/geometry.hpp"
#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

template <typename Vec>
using RealOf = decltype(Vec::x);

/// The surface nearest to a point.
template <typename Vec>
struct SurfaceOf {
  RealOf<Vec> distance;  ///< Negative within the solid; m.
  Vec normal;            ///< Out of the solid.
};

// The scalar forms of what simd/wide_inl.hpp gives lanes.

template <typename Value>
HWY_INLINE Value select(bool condition, const Value& yes, const Value& no) {
  return condition ? yes : no;
}
HWY_INLINE float min(float a, float b) { return std::min(a, b); }
HWY_INLINE float max(float a, float b) { return std::max(a, b); }
HWY_INLINE float clamp(float a, float low, float high) { return std::clamp(a, low, high); }
HWY_INLINE float abs(float a) { return std::abs(a); }
HWY_INLINE float sqrt(float a) { return std::sqrt(a); }
HWY_INLINE float copy_sign(float size, float sign) { return std::copysign(size, sign); }

/// The length and direction of a vector; +X for one too short to have a direction.
HWY_INLINE SurfaceOf<glm::vec3> away_from_origin(const glm::vec3& point) {
  return {glm::length(point), flounce::direction_or(point, {1.0F, 0.0F, 0.0F})};
}
HWY_INLINE SurfaceOf<Vec3> away_from_origin(const Vec3& point) {
  const Real distance = length(point);
  return {distance,
          select(distance > 1e-10F, point * (1.0F / distance), glm::vec3(1.0F, 0.0F, 0.0F))};
}

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
