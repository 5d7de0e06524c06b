// A capsule of no height, with what is simpler for that.
#if defined(FLOUNCE_SHAPES_SPHERE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_SPHERE_INL
#undef FLOUNCE_SHAPES_SPHERE_INL
#else
#define FLOUNCE_SHAPES_SPHERE_INL
#endif

#include "collision/shapes/capsule_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): visit_shape knows the type.
struct Sphere : Capsule {
  static Geometry sized(const Shape& shape, const Hull* /*hull*/, const glm::vec3& scale) {
    const float radius = shape.radius * mean_scale(scale);
    return {.radius = radius, .reach = radius};
  }

  template <typename Visit>
  void visit_contact_points(const glm::vec3& down, const Visit& visit) const {
    visit(down * geometry.radius, 1);
  }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
