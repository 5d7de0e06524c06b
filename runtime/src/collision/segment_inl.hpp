// Where many line segments come closest to one collider.
#if defined(FLOUNCE_SIMD_APPROACH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_APPROACH_INL
#undef FLOUNCE_SIMD_APPROACH_INL
#else
#define FLOUNCE_SIMD_APPROACH_INL
#endif

#include "collision/distance_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

struct Line {
  Vec3 from;
  Vec3 to;

  [[nodiscard]] HWY_INLINE Vec3 at(Real share) const { return from + (to - from) * share; }
};

struct Approach {
  Real share;  ///< Of the way along the line.
  Surface surface;
};

/// How far the solid's own point went in the step.
HWY_INLINE Vec3 move_at(const MovingShape& solid, const Vec3& point) {
  return Vec3(solid.shift) + cross(solid.spin, point - solid.position);
}

/// A line that has moved in a step, by its middle.
struct SweptSegment {
  Vec3 middle;
  Vec3 half;    ///< From there to one end.
  Vec3 move;    ///< Of the middle.
  Real margin;  ///< Its radius, and how much further than the middle any point of it went.
};

/// From a round solid's axis, or any other's centre, to a point.
HWY_INLINE Vec3 from_core(const MovingShape& solid, const Vec3& point) {
  const Vec3 apart = point - solid.position;
  const Vec3 axis = solid.axes[1];
  return apart - axis * clamp(dot(apart, axis), -solid.core_half_height, solid.core_half_height);
}

/// False only where the solid stayed further than `reach` from the point for the whole step.
HWY_INLINE Mask is_near(const MovingShape& solid, const Vec3& point, Real reach) {
  if (!solid.bounded) {
    return nearest_surface(solid, point).distance < reach;
  }
  const Vec3 apart = from_core(solid, point);
  const Real furthest = reach + (solid.shell + glm::length(solid.shift));
  return dot(apart, apart) < furthest * furthest;
}

/// False only where the two stayed apart for the whole step, as seen along the way from the core to
/// the middle. That is nearly exact for a stick that lies along the surface, and takes no root.
HWY_INLINE Mask is_near(const MovingShape& solid, const SweptSegment& stick) {
  if (!solid.bounded) {
    return is_near(solid, stick.middle, length(stick.half) + stick.margin);
  }
  const Vec3 apart = from_core(solid, stick.middle);
  const Real squared = dot(apart, apart);
  const Real nearest =
      squared - abs(dot(apart, stick.half)) - max(dot(apart, stick.move - solid.shift), 0.0F);
  const Real furthest = stick.margin + solid.shell;
  return !(nearest * abs(nearest) > furthest * furthest * squared);
}

/// The closest points of two segments, by clamping each in turn (Ericson, Real-Time Collision
/// Detection, 5.1.9).
HWY_INLINE Real share_nearest_capsule(const PosedShape& capsule, const Line& line) {
  const Vec3 axis = capsule.axes[1];
  const Vec3 span = line.to - line.from;
  const Vec3 start = line.from - capsule.position;
  const Real squared = dot(span, span) + 1e-20F;
  const Real slope = dot(span, axis);
  const Real height = dot(start, axis);
  const Real lead = dot(span, start);
  const Real first = (slope * height - lead) / max(squared - slope * slope, squared * 1e-5F);
  const float half = capsule.geometry.half_height;
  const Real on_axis = clamp(height + slope * clamp(first, 0.0F, 1.0F), -half, half);
  return clamp((slope * on_axis - lead) / squared, 0.0F, 1.0F);
}

/// Distance to a convex solid is convex along a line, so its slope says which half holds the least.
inline Real share_nearest_by_halving(const PosedShape& solid, const Line& line) {
  Real share = 0.5F;
  float stride = 0.25F;
  for (int halving = 0; halving < 10; ++halving, stride /= 2.0F) {
    const Real slope = dot(nearest_surface(solid, line.at(share)).normal, line.to - line.from);
    share = share - copy_sign(stride, slope);
  }
  return share;
}

HWY_INLINE Approach closest_approach(const PosedShape& solid, const Line& line) {
  const Real share = is_round(solid.geometry) && !solid.geometry.inside
                         ? share_nearest_capsule(solid, line)
                         : share_nearest_by_halving(solid, line);
  return {share, nearest_surface(solid, line.at(share))};
}

/// Where a fast point has gone past the solid's middle, or right through it, measures it from the
/// side that it came from.
inline Surface remembering_side(const MovingShape& solid, const Line& path, Mask fast, Real radius,
                                const Surface& now) {
  const Surface was = nearest_surface(solid, path.from);
  const Mask turned = fast & (dot(was.normal, now.normal) < 0.3F);
  if (!any(turned)) {
    return now;
  }
  const Mask crossed = turned & (closest_approach(solid, path).surface.distance < radius * 0.5F);
  return {select(crossed, was.distance + dot(path.to - path.from, was.normal), now.distance),
          select(crossed, was.normal, now.normal)};
}

/// The closest approach of a line of some radius that was at `before` a step ago. Only the
/// `swept` lanes look at the way between.
HWY_INLINE Approach swept_approach(const MovingShape& solid, const Line& before, const Line& now,
                                   Real radius, Mask swept) {
  const Approach approach = closest_approach(solid, now);
  const Vec3 point = now.at(approach.share);
  const Line path{before.at(approach.share) + move_at(solid, point), point};
  const Vec3 move = path.to - path.from;
  const Real safe = (radius + solid.geometry.radius) * 0.5F;
  const Mask fast = swept & (dot(move, move) > safe * safe);
  if (!any(fast)) {
    return approach;
  }
  return {approach.share, remembering_side(solid, path, fast, radius, approach.surface)};
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
