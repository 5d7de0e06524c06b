// A cylinder about the Y axis.
#if defined(FLOUNCE_SHAPES_CYLINDER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_CYLINDER_INL
#undef FLOUNCE_SHAPES_CYLINDER_INL
#else
#define FLOUNCE_SHAPES_CYLINDER_INL
#endif

#include "collision/shapes/box_inl.hpp"
#include "collision/shapes/capsule_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

struct Cylinder {
  static constexpr bool is_axial = false;
  const Geometry& geometry;

  static Geometry sized(const Shape& shape, const Hull* hull, const glm::vec3& scale) {
    Geometry cylinder = Capsule::sized(shape, hull, scale);
    cylinder.reach = portable::hypot(cylinder.radius, cylinder.half_height);
    return cylinder;
  }

  /// It is a rectangle in the half-plane through its axis and the point.
  template <typename Vec>
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec> nearest(const Vec& point) const {
    const SurfaceOf<Vec> across = away_from_origin(Vec(point.x, 0.0F, point.z));
    const SurfaceOf<Vec> flat =
        nearest_on_box({geometry.radius, geometry.half_height, std::numeric_limits<float>::max()},
                       Vec(across.distance, point.y, 0.0F));
    return {flat.distance,
            {across.normal.x * flat.normal.x, flat.normal.y, across.normal.z * flat.normal.x}};
  }

  [[nodiscard]] glm::vec3 support(const glm::vec3& direction, const ConvexMargin& margin) const {
    const glm::vec3 across =
        flounce::direction_or({direction.x, 0.0F, direction.z}, glm::vec3(0.0F));
    return across * (geometry.radius - margin.width) +
           glm::vec3(0.0F, std::copysign(geometry.half_height - margin.width, direction.y), 0.0F);
  }

  [[nodiscard]] float section() const { return pi * geometry.radius * geometry.radius; }

  [[nodiscard]] MassProperties mass_properties() const {
    const float across = geometry.radius * geometry.radius / 4.0F;
    return {.volume = section() * 2.0F * geometry.half_height,
            .second_moments = {across, geometry.half_height * geometry.half_height / 3.0F, across}};
  }

  [[nodiscard]] float shadow_area(const glm::vec3& direction) const {
    const float flank = 4.0F * geometry.radius * geometry.half_height *
                        glm::length(glm::vec2(direction.x, direction.z));
    return section() * std::abs(direction.y) + flank;
  }

  template <typename Visit>
  void visit_contact_points(const glm::vec3& down, const Visit& visit) const {
    // Standing on its cap, it has no lowest side, and rests on the same four points.
    const glm::vec3 across(down.x, 0.0F, down.z);
    const bool standing = flounce::length_squared(across) < 1e-3F;
    const glm::vec3 rim =
        geometry.radius * (standing ? glm::vec3(1, 0, 0) : glm::normalize(across));
    const glm::vec3 end(0.0F, geometry.half_height, 0.0F);
    visit(rim - end, 1);
    visit(rim + end, 2);
    constexpr float cos_45_degrees = 0.7F;
    if (std::abs(down.y) > cos_45_degrees) {
      const glm::vec3 cap = down.y < 0.0F ? -end : end;
      const glm::vec3 side(rim.z, 0.0F, -rim.x);
      visit(cap - rim, 3);
      visit(cap + side, 4);
      visit(cap - side, 5);
    }
  }

  template <typename Visit>
  void visit_tips(const Visit& visit) const {
    visit(Tip{.radius = std::min(geometry.radius, geometry.half_height)});
  }

  [[nodiscard]] Generatrix generatrix() const {
    const float radius = geometry.radius;
    const float half = geometry.half_height;
    return {.points = {{{0.0F, -half}, {radius, -half}, {radius, half}, {0.0F, half}}},
            .count = 4,
            .flank = 1};
  }
  void visit_facets(int sides, const FacetVisitor& visit) const {
    generatrix().visit_facets(sides, visit);
  }
  void visit_edges(int sides, const EdgeVisitor& visit) const {
    generatrix().visit_edges(sides, visit);
  }
};

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
