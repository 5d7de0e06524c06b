// The one dispatch on a shape's type. Each shape is a view of a Geometry, in a file of its own,
// with these members, which work in its own axes unless they take an `axis`:
//
//   sized                 Its Geometry at some scale.
//   nearest               Signed distance and normal, for one point or for lanes.
//   is_axial              Whether `nearest` works in any axes, given the shape's Y axis in them.
//                         That spares the kernels two rotations.
//   nearest_t             Optional: the segment query in closed form.
//   outward               Optional: any vector along the normal, if that is quicker.
//   visit_contact_points  Calls `visit(point, feature)` for each point that can be the first to
//                         meet a flat surface lying toward `down`. Features count from 1.
//   visit_tips            Calls `visit(Tip)` for each part that can poke through a triangle whose
//                         edges all clear the shape.
//
// Its support, mass_properties, shadow_area, visit_facets and visit_edges are as in
// geometry.hpp and facets.hpp.
#if defined(FLOUNCE_SHAPES_SHAPES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_SHAPES_INL
#undef FLOUNCE_SHAPES_SHAPES_INL
#else
#define FLOUNCE_SHAPES_SHAPES_INL
#endif

#include "collision/shapes/box_inl.hpp"
#include "collision/shapes/capsule_inl.hpp"
#include "collision/shapes/convex_hull_inl.hpp"
#include "collision/shapes/cylinder_inl.hpp"
#include "collision/shapes/empty_inl.hpp"
#include "collision/shapes/plane_inl.hpp"
#include "collision/shapes/sphere_inl.hpp"
#include "collision/shapes/tapered_capsule_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

/// Calls `visit` with the shape's view. With no default case, the compiler names a missing type.
template <typename Visit>
HWY_INLINE auto visit_shape(const Geometry& geometry, const Visit& visit) {
  switch (geometry.type) {
    case ShapeType::sphere:
      return visit(Sphere{{geometry}});
    case ShapeType::box:
      return visit(Box{geometry});
    case ShapeType::capsule:
      return visit(Capsule{geometry});
    case ShapeType::cylinder:
      return visit(Cylinder{geometry});
    case ShapeType::mesh:
      return visit(ConvexHull{geometry});
    case ShapeType::plane:
      return visit(Plane{{geometry}});
    case ShapeType::tapered_capsule:
      return visit(TaperedCapsule(geometry));
    case ShapeType::empty:
      break;
  }
  return visit(Empty{geometry});
}

/// `nearest` for one point in the shape's own axes.
template <typename View>
HWY_INLINE SurfaceOf<glm::vec3> nearest_in_own_axes(const View& shape, const glm::vec3& point) {
  if constexpr (View::is_axial) {
    return shape.nearest(point, glm::vec3(0.0F, 1.0F, 0.0F));
  } else {
    return shape.nearest(point);
  }
}

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
