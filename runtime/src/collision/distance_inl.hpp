// The distance from many points to one collider: the wide form of nearest_surface.
#if defined(FLOUNCE_SIMD_DISTANCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_DISTANCE_INL
#undef FLOUNCE_SIMD_DISTANCE_INL
#else
#define FLOUNCE_SIMD_DISTANCE_INL
#endif

#include <limits>

#include "collision/posed_shape.hpp"
#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

struct Surface {
  Real distance;  ///< Negative within the solid; m.
  Vec3 normal;    ///< Out of the solid.
};

/// The length and direction of a vector; +X for one too short to have a direction.
HWY_INLINE Surface away_from_origin(const Vec3& point) {
  const Real distance = length(point);
  return {distance,
          select(distance > 1e-10F, point * (1.0F / distance), glm::vec3(1.0F, 0.0F, 0.0F))};
}

HWY_INLINE Surface nearest_on_capsule(const PosedShape& capsule, const Vec3& from_centre) {
  const Geometry& geometry = capsule.geometry;
  const Vec3 axis = capsule.axes[1];
  const Real along = clamp(dot(from_centre, axis), -geometry.half_height, geometry.half_height);
  const Surface core = away_from_origin(from_centre - axis * along);
  const Real side = geometry.inside ? -1.0F : 1.0F;
  return {(core.distance - geometry.radius) * side, core.normal * side};
}

HWY_INLINE Surface nearest_on_box(const glm::vec3& half_lengths, const Vec3& point) {
  const Vec3 beyond = Vec3(abs(point.x), abs(point.y), abs(point.z)) - half_lengths;
  const Surface outside = away_from_origin(max(beyond, Vec3()));
  const Real highest = max(beyond.x, max(beyond.y, beyond.z));
  const Vec3 face = select(
      beyond.z > max(beyond.x, beyond.y), glm::vec3(0.0F, 0.0F, 1.0F),
      select(beyond.x > beyond.y, glm::vec3(1.0F, 0.0F, 0.0F), Vec3(glm::vec3(0.0F, 1.0F, 0.0F))));
  const Mask is_outside = outside.distance > 1e-10F;
  const Vec3 normal = select(is_outside, outside.normal, face);
  return {
      select(is_outside, outside.distance, highest),
      {copy_sign(normal.x, point.x), copy_sign(normal.y, point.y), copy_sign(normal.z, point.z)}};
}

// A cylinder is a rectangle in the half-plane through its axis and the point.
HWY_INLINE Surface nearest_on_cylinder(const Geometry& cylinder, const Vec3& point) {
  const Surface across = away_from_origin({point.x, 0.0F, point.z});
  const Surface flat =
      nearest_on_box({cylinder.radius, cylinder.half_height, std::numeric_limits<float>::max()},
                     {across.distance, point.y, 0.0F});
  return {flat.distance,
          {across.normal.x * flat.normal.x, flat.normal.y, across.normal.z * flat.normal.x}};
}

HWY_INLINE Surface above_face(const Geometry& geometry, const glm::vec4& plane, const Vec3& point) {
  const glm::vec3 slope = glm::vec3(plane) / geometry.extents;
  const float shrink = 1.0F / glm::length(slope);
  const Vec3 normal = slope * shrink;
  return {dot(normal, point) + plane.w * shrink, normal};
}

// Outside, faces nearly as high as the highest share in the normal. It then turns smoothly round an
// edge, where a ball would otherwise rattle between two faces.
HWY_INLINE Surface nearest_on_hull(const Geometry& geometry, const Vec3& point) {
  Real highest = std::numeric_limits<float>::lowest();
  for (const glm::vec4& plane : geometry.hull->planes) {
    highest = max(highest, above_face(geometry, plane, point).distance);
  }
  const Real lowest_that_counts = highest - max(highest * 0.5F, 1e-5F);
  Vec3 normal;
  for (const glm::vec4& plane : geometry.hull->planes) {
    const Surface face = above_face(geometry, plane, point);
    normal += face.normal * max(face.distance - lowest_that_counts, 0.0F);
  }
  return {highest, away_from_origin(normal).normal};
}

/// For a box, a cylinder or a hull, which are measured in their own axes.
inline Surface nearest_on_edged(const PosedShape& solid, const Vec3& from_centre) {
  const Geometry& geometry = solid.geometry;
  const Vec3 local = from_centre * Mat3(solid.axes);
  const Surface surface = geometry.type == ShapeType::box ? nearest_on_box(geometry.extents, local)
                          : geometry.type == ShapeType::cylinder
                              ? nearest_on_cylinder(geometry, local)
                              : nearest_on_hull(geometry, local);
  return {surface.distance, Mat3(solid.axes) * surface.normal};
}

/// Outside a hull's edges the distance is a lower bound; an empty shape is as far as can be.
HWY_INLINE Surface nearest_surface(const PosedShape& solid, const Vec3& point) {
  const Vec3 from_centre = point - solid.position;
  switch (solid.geometry.type) {
    case ShapeType::sphere:
    case ShapeType::capsule:
      return nearest_on_capsule(solid, from_centre);
    case ShapeType::plane:
      return {dot(from_centre, solid.axes[1]), solid.axes[1]};
    case ShapeType::empty:
      return {std::numeric_limits<float>::max(), solid.axes[1]};
    default:
      return nearest_on_edged(solid, from_centre);
  }
}

/// A ball around many points, to pass over the colliders that are far from all of them.
struct Bounds {
  glm::vec3 centre{0.0F};
  float radius = 0.0F;

  /// Of the box between two corners, grown by `margin`.
  static Bounds of(const Vec3& low, const Vec3& high, float margin) {
    const glm::vec3 lowest = min_of(low);
    const glm::vec3 half = (max_of(high) - lowest) * 0.5F;
    return {lowest + half, glm::length(half) + margin};
  }

  [[nodiscard]] bool may_touch(const Collider& collider) const {
    const float reach = radius + collider.geometry.reach;
    return (collider.geometry.inside ||
            length_squared(collider.pose.position - centre) <= reach * reach) &&
           flounce::nearest_surface(collider, centre).distance < radius;
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
