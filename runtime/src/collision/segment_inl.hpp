// A line segment in each lane against one collider: culling, the closest point, and continuous
// collision detection.
#if defined(FLOUNCE_COLLISION_SEGMENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_COLLISION_SEGMENT_INL
#undef FLOUNCE_COLLISION_SEGMENT_INL
#else
#define FLOUNCE_COLLISION_SEGMENT_INL
#endif

#include "collision/distance_inl.hpp"
#include "collision/segment_query_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

struct Line {
  Vec3 from;
  Vec3 to;

  [[nodiscard]] HWY_INLINE Vec3 at(Real t) const { return from + (to - from) * t; }
};

struct Approach {
  Real t;  ///< From 0 at the start of the segment to 1 at its end.
  Surface surface;
};

/// How far the shape's own point went in the step.
HWY_INLINE Vec3 move_at(const MovingShape& shape, const Vec3& point) {
  return Vec3(shape.shift) + cross(shape.spin, point - shape.position);
}

/// A line that has moved in a step, by its middle.
struct SweptSegment {
  Vec3 middle;
  Vec3 half;    ///< From there to one end.
  Vec3 move;    ///< Of the middle.
  Real margin;  ///< Its radius, and how much further than the middle any point of it went.
};

/// From a round shape's axis, or any other's centre, to a point.
HWY_INLINE Vec3 from_core(const MovingShape& shape, const Vec3& point) {
  return from_axis(shape, shape.core_half_height, point);
}

/// False only where the shape stayed further than `reach` from the point for the whole step.
HWY_INLINE Mask is_near(const MovingShape& shape, const Vec3& point, Real reach) {
  if (!shape.bounded) {
    return nearest_surface(shape, point).distance < reach;
  }
  const Vec3 apart = from_core(shape, point);
  const Real furthest = reach + (shape.shell + glm::length(shape.shift));
  return dot(apart, apart) < furthest * furthest;
}

/// False only where the two stayed apart for the whole step, as seen along the way from the core to
/// the middle. That is nearly exact for a segment that lies along the surface, and takes no root.
HWY_INLINE Mask is_near(const MovingShape& shape, const SweptSegment& segment) {
  if (!shape.bounded) {
    return is_near(shape, segment.middle, length(segment.half) + segment.margin);
  }
  const Vec3 apart = from_core(shape, segment.middle);
  const Real squared = dot(apart, apart);
  const Real nearest =
      squared - abs(dot(apart, segment.half)) - max(dot(apart, segment.move - shape.shift), 0.0F);
  const Real furthest = segment.margin + shape.shell;
  return !(nearest * abs(nearest) > furthest * furthest * squared);
}

HWY_NOINLINE inline Real nearest_t_on_any(const PosedShape& shape, const Line& line) {
  constexpr int halvings = 10;  // To 0.05 mm of a 10 cm bone.
  return shapes::visit_shape(shape.geometry, [&](const auto& view) HWY_ATTR {
    return shapes::segment_query(
        view, line.from - shape.position, line.to - line.from, Vec3(shape.axes[1]), halvings,
        [&](Real t) HWY_ATTR { return nearest_on(view, shape, line.at(t)).normal; });
  });
}

template <typename Round>
HWY_INLINE Approach approach_to(const Round& view, const PosedShape& shape, const Line& line) {
  const Real t =
      view.nearest_t(line.from - shape.position, line.to - line.from, Vec3(shape.axes[1]));
  return {t, nearest_on(view, shape, line.at(t))};
}

HWY_INLINE Approach closest_approach(const PosedShape& shape, const Line& line) {
  if (is_round(shape.geometry) && !shape.geometry.inside) {
    return is_capsule_or_sphere(shape.geometry)
               ? approach_to(shapes::Capsule{shape.geometry}, shape, line)
               : approach_to(shapes::TaperedCapsule(shape.geometry), shape, line);
  }
  const Real t = nearest_t_on_any(shape, line);
  return {t, nearest_on_any(shape, line.at(t))};
}

/// A lower bound on the distance from the hull of some points to a bounded shape, along the one
/// separating axis from its core to `middle`.
template <typename... Points>
HWY_INLINE Real separation(const MovingShape& shape, const Vec3& middle, const Points&... points) {
  const Vec3 way = normalize(from_core(shape, middle));
  const Real rise = dot(way, shape.axes[1]) * shape.core_half_height;
  const Geometry& geometry = shape.geometry;
  const Real support = is_round(geometry)
                           ? max(geometry.radius_at(1.0F) + rise, geometry.radius_at(0.0F) - rise)
                           : geometry.reach;
  Real least = std::numeric_limits<float>::max();
  ((least = min(least, dot(points, way))), ...);
  return least - dot(way, shape.position) - support;
}

/// Where a fast point has gone past the shape's middle, or right through it, measures it from the
/// side that it came from.
inline Surface from_side_of_entry(const MovingShape& shape, const Line& path, Mask fast,
                                  Real radius, const Surface& now) {
  constexpr float least_cosine = 0.3F;  // Between the normals of one side.
  const Surface was = nearest_surface(shape, path.from);
  const Mask turned = fast & (dot(was.normal, now.normal) < least_cosine);
  if (!any(turned)) {
    return now;
  }
  const Mask crossed = turned & (closest_approach(shape, path).surface.distance < radius * 0.5F);
  return {select(crossed, was.distance + dot(path.to - path.from, was.normal), now.distance),
          select(crossed, was.normal, now.normal)};
}

/// Corrects the closest approach of a line of some radius, in these lanes, for the way that it has
/// come from `before` in a step.
HWY_INLINE Approach swept(const MovingShape& shape, const Line& before, const Line& now,
                          const Approach& approach, Real radius, Mask lanes) {
  const Vec3 point = now.at(approach.t);
  const Line path{before.at(approach.t) + move_at(shape, point), point};
  const Vec3 move = path.to - path.from;
  const Real safe = (radius + shape.geometry.least_radius()) * 0.5F;
  const Mask fast = lanes & (dot(move, move) > safe * safe);
  if (!any(fast)) {
    return approach;
  }
  return {approach.t, from_side_of_entry(shape, path, fast, radius, approach.surface)};
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
