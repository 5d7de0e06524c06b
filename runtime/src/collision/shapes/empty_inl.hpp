// No shape: it holds nothing, and is as far from every point as can be.
#if defined(FLOUNCE_SHAPES_EMPTY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_EMPTY_INL
#undef FLOUNCE_SHAPES_EMPTY_INL
#else
#define FLOUNCE_SHAPES_EMPTY_INL
#endif

#include "collision/shapes/generic_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

struct Empty {
  static constexpr bool is_axial = true;
  const Geometry& geometry;

  static Geometry sized(const Shape& /*shape*/, const Hull* /*hull*/, const glm::vec3& /*scale*/) {
    return {};
  }

  template <typename Vec>
  [[nodiscard]] HWY_INLINE static SurfaceOf<Vec> nearest(const Vec& /*point*/, const Vec& axis) {
    return {std::numeric_limits<float>::max(), axis};
  }

  static glm::vec3 support(const glm::vec3& /*direction*/, const ConvexMargin& /*margin*/) {
    return glm::vec3(0.0F);
  }
  static MassProperties mass_properties() { return {}; }
  static float shadow_area(const glm::vec3& /*direction*/) { return 0.0F; }
  static void visit_contact_points(const glm::vec3& /*down*/, const auto& /*visit*/) {}
  static void visit_tips(const auto& /*visit*/) {}
  static void visit_facets(int /*sides*/, const FacetVisitor& /*visit*/) {}

  /// A small cross marks its place.
  static void visit_edges(int /*sides*/, const EdgeVisitor& visit) {
    constexpr float arm = 0.01F;  // m.
    for (int axis = 0; axis < 3; ++axis) {
      visit(glm::mat3(-arm)[axis], glm::mat3(arm)[axis]);
    }
  }
};

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
