// The half-space below Y = 0. Being unbounded it has no mass, support point or corners.
#if defined(FLOUNCE_SHAPES_PLANE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_PLANE_INL
#undef FLOUNCE_SHAPES_PLANE_INL
#else
#define FLOUNCE_SHAPES_PLANE_INL
#endif

#include "collision/shapes/empty_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): visit_shape knows the type.
struct Plane : Empty {
  /// Half the side of the square that is drawn for it; m.
  static constexpr float patch = 0.5F;

  static Geometry sized(const Shape& /*shape*/, const Hull* /*hull*/, const glm::vec3& /*scale*/) {
    return {.reach = std::numeric_limits<float>::infinity()};
  }

  template <typename Vec>
  [[nodiscard]] HWY_INLINE static SurfaceOf<Vec> nearest(const Vec& point, const Vec& axis) {
    return {dot(point, axis), axis};
  }

  static void visit_facets(int /*sides*/, const FacetVisitor& visit) {
    visit_rectangle(glm::vec3(0.0F), {0.0F, 0.0F, patch}, {patch, 0.0F, 0.0F}, visit);
  }

  /// The square, and its normal.
  static void visit_edges(int /*sides*/, const EdgeVisitor& visit) {
    for (const float side : {-patch, patch}) {
      visit({-patch, 0.0F, side}, {patch, 0.0F, side});
      visit({side, 0.0F, -patch}, {side, 0.0F, patch});
    }
    visit(glm::vec3(0.0F), {0.0F, patch / 4.0F, 0.0F});
  }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
