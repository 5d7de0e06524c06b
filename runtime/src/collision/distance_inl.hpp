// The signed distance from a point in each lane to one collider.
#if defined(FLOUNCE_COLLISION_DISTANCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_COLLISION_DISTANCE_INL
#undef FLOUNCE_COLLISION_DISTANCE_INL
#else
#define FLOUNCE_COLLISION_DISTANCE_INL
#endif

#include "collision/posed_shape.hpp"
#include "collision/shapes/shapes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

using Surface = shapes::SurfaceOf<Vec3>;

/// `view` is of the shape's own geometry.
template <typename View>
HWY_INLINE Surface nearest_on(const View& view, const PosedShape& shape, const Vec3& point) {
  const Vec3 from_centre = point - shape.position;
  if constexpr (View::is_axial) {
    return view.nearest(from_centre, Vec3(shape.axes[1]));
  } else {
    const Surface local = view.nearest(from_centre * Mat3(shape.axes));
    return {local.distance, Mat3(shape.axes) * local.normal};
  }
}

HWY_NOINLINE inline Surface nearest_on_any(const PosedShape& shape, const Vec3& point) {
  return shapes::visit_shape(
      shape.geometry, [&](const auto& view) HWY_ATTR { return nearest_on(view, shape, point); });
}

HWY_INLINE bool is_capsule_or_sphere(const Geometry& geometry) {
  return geometry.type == ShapeType::capsule || geometry.type == ShapeType::sphere;
}

/// Outside a hull's edges the distance is a lower bound; an empty shape is as far as can be.
/// Most colliders are round, so those formulas are inlined into the kernels.
HWY_INLINE Surface nearest_surface(const PosedShape& shape, const Vec3& point) {
  if (is_capsule_or_sphere(shape.geometry)) {
    return nearest_on(shapes::Capsule{shape.geometry}, shape, point);
  }
  if (shape.geometry.type == ShapeType::tapered_capsule) {
    return nearest_on(shapes::TaperedCapsule(shape.geometry), shape, point);
  }
  // A copy, so that the caller's point can stay in registers.
  return nearest_on_any(shape, Vec3(point.x, point.y, point.z));
}

/// To a point, from the nearest that is within `half_height` of a shape's centre along its Y axis.
HWY_INLINE Vec3 from_axis(const PosedShape& shape, float half_height, const Vec3& point) {
  const Vec3 apart = point - shape.position;
  const Vec3 axis = shape.axes[1];
  return apart - axis * clamp(dot(apart, axis), -half_height, half_height);
}

/// Round many points, for a broad phase that passes over the colliders far from all of them.
struct BoundingSphere {
  glm::vec3 centre{0.0F};
  float radius = 0.0F;

  /// Of the AABB between two corners, grown by `margin`.
  static BoundingSphere of(const Vec3& low, const Vec3& high, float margin) {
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
