// All that is within `radius` of a segment on the Y axis, which is its core.
#if defined(FLOUNCE_SHAPES_CAPSULE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_CAPSULE_INL
#undef FLOUNCE_SHAPES_CAPSULE_INL
#else
#define FLOUNCE_SHAPES_CAPSULE_INL
#endif

#include "collision/shapes/generic_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

struct Capsule {
  static constexpr bool is_axial = true;
  const Geometry& geometry;

  static Geometry sized(const Shape& shape, const Hull* /*hull*/, const glm::vec3& scale) {
    const float radius = shape.radius * std::sqrt(std::abs(scale.x * scale.z));
    const float half_height = shape.height * std::abs(scale.y) / 2.0F;
    return {.radius = radius, .half_height = half_height, .reach = radius + half_height};
  }

  /// Turns the surface inside out for a container.
  template <typename Vec>
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec> sided(const SurfaceOf<Vec>& surface) const {
    const RealOf<Vec> side = geometry.inside ? -1.0F : 1.0F;
    return {surface.distance * side, surface.normal * side};
  }

  template <typename Vec>
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec> nearest(const Vec& point, const Vec& axis) const {
    const auto along = clamp(dot(point, axis), -geometry.half_height, geometry.half_height);
    const SurfaceOf<Vec> core = away_from_origin(point - axis * along);
    return sided<Vec>({core.distance - geometry.radius, core.normal});
  }

  /// The closest points of two segments, by clamping each in turn (Ericson, Real-Time Collision
  /// Detection, 5.1.9).
  template <typename Vec>
  [[nodiscard]] HWY_INLINE RealOf<Vec> nearest_t(const Vec& start, const Vec& span,
                                                 const Vec& axis) const {
    const auto squared = dot(span, span) + 1e-20F;
    const auto slope = dot(span, axis);
    const auto height = dot(start, axis);
    const auto lead = dot(span, start);
    const auto first = (slope * height - lead) / max(squared - slope * slope, squared * 1e-5F);
    const float half = geometry.half_height;
    const auto on_axis = clamp(height + slope * clamp(first, 0.0F, 1.0F), -half, half);
    return clamp((slope * on_axis - lead) / squared, 0.0F, 1.0F);
  }

  [[nodiscard]] glm::vec3 support(const glm::vec3& direction, const ConvexMargin& margin) const {
    return glm::vec3(0.0F, std::copysign(geometry.half_height, direction.y), 0.0F) +
           flounce::direction_or(direction, glm::vec3(0.0F)) * (geometry.radius - margin.width);
  }

  [[nodiscard]] float section() const { return pi * geometry.radius * geometry.radius; }

  /// A cylinder and two half balls, weighted by volume. A half ball's centre lies 3r/8 from its
  /// base.
  [[nodiscard]] MassProperties mass_properties() const {
    const float radius = geometry.radius;
    const float half_height = geometry.half_height;
    const float straight = half_height / (half_height + radius * 2.0F / 3.0F);
    const float ball = radius * radius / 5.0F;
    const float across = glm::mix(ball, radius * radius / 4.0F, straight);
    const float along = glm::mix(ball + half_height * (half_height + 0.75F * radius),
                                 half_height * half_height / 3.0F, straight);
    return {.volume = section() * (2.0F * half_height + 4.0F / 3.0F * radius),
            .second_moments = {across, along, across}};
  }

  [[nodiscard]] float shadow_area(const glm::vec3& direction) const {
    const float flank = 4.0F * geometry.radius * geometry.half_height *
                        glm::length(glm::vec2(direction.x, direction.z));
    return section() + flank;
  }

  template <typename Visit>
  void visit_contact_points(const glm::vec3& down, const Visit& visit) const {
    const glm::vec3 end(0.0F, geometry.half_height, 0.0F);
    visit(down * geometry.radius - end, 1);
    visit(down * geometry.radius + end, 2);
  }

  template <typename Visit>
  HWY_INLINE void visit_tips(const Visit& visit) const {
    visit(Tip{{0.0F, geometry.half_height, 0.0F}, geometry.radius});
    if (geometry.half_height > 0.0F) {
      visit(Tip{{0.0F, -geometry.half_height, 0.0F}, geometry.radius});
    }
  }

  [[nodiscard]] Generatrix generatrix(int sides) const {
    return Generatrix::round({geometry.radius, -geometry.half_height},
                             {geometry.radius, geometry.half_height}, 0.0F, sides);
  }
  void visit_facets(int sides, const FacetVisitor& visit) const {
    generatrix(sides).visit_facets(sides, visit);
  }
  void visit_edges(int sides, const EdgeVisitor& visit) const {
    generatrix(sides).visit_edges(sides, visit);
  }
};

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
