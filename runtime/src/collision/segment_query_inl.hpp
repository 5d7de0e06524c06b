// The segment query: where a line segment comes closest to a shape, for one segment or for lanes.
#if defined(FLOUNCE_COLLISION_SEGMENT_QUERY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_COLLISION_SEGMENT_QUERY_INL
#undef FLOUNCE_COLLISION_SEGMENT_QUERY_INL
#else
#define FLOUNCE_COLLISION_SEGMENT_QUERY_INL
#endif

#include "collision/shapes/shapes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

/// Enough that a rigid body does not jitter on the point that is found.
inline constexpr int fine_halvings = 14;

/// Where in [0, 1] a convex function is least, by bisection on the sign of its slope. The answer is
/// within 2^−(halvings + 1).
template <typename Number, typename SlopeAt>
HWY_INLINE Number least_by_bisection(int halvings, const SlopeAt& slope_at) {
  Number t = 0.5F;
  float stride = 0.25F;
  for (int halving = 0; halving < halvings; ++halving, stride /= 2.0F) {
    t = t - copy_sign(Number(stride), slope_at(t));
  }
  return t;
}

/// The t at which `start + span · t` is nearest to the shape, or deepest in it. `axis` is the
/// shape's Y axis, and `outward_at(t)` gives any vector along the normal at that point.
///
/// The signed distance to a convex shape is convex along a line. For a container it is concave, and
/// so least at an end.
template <typename View, typename Vec, typename OutwardAt>
HWY_INLINE RealOf<Vec> segment_query(const View& shape, const Vec& start, const Vec& span,
                                     const Vec& axis, int halvings, const OutwardAt& outward_at) {
  using Number = RealOf<Vec>;
  if constexpr (requires { shape.nearest_t(start, span, axis); }) {
    if (shape.geometry.inside) {
      return select(
          shape.nearest(start + span, axis).distance < shape.nearest(start, axis).distance,
          Number(1.0F), Number(0.0F));
    }
    return shape.nearest_t(start, span, axis);
  } else {
    return least_by_bisection<Number>(halvings,
                                      [&](Number t) HWY_ATTR { return dot(outward_at(t), span); });
  }
}

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
