// A box whose half lengths are `extents`.
#if defined(FLOUNCE_SHAPES_BOX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_BOX_INL
#undef FLOUNCE_SHAPES_BOX_INL
#else
#define FLOUNCE_SHAPES_BOX_INL
#endif

#include "collision/shapes/generic_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

template <typename Vec>
HWY_INLINE SurfaceOf<Vec> nearest_on_box(const glm::vec3& half_lengths, const Vec& point) {
  const Vec beyond = Vec(abs(point.x), abs(point.y), abs(point.z)) - half_lengths;
  const SurfaceOf<Vec> outside = away_from_origin(max(beyond, Vec(0.0F, 0.0F, 0.0F)));
  const auto highest = max(beyond.x, max(beyond.y, beyond.z));
  const Vec face =
      select(beyond.z > max(beyond.x, beyond.y), Vec(0.0F, 0.0F, 1.0F),
             select(beyond.x > beyond.y, Vec(1.0F, 0.0F, 0.0F), Vec(0.0F, 1.0F, 0.0F)));
  const auto is_outside = outside.distance > 1e-10F;
  const Vec normal = select(is_outside, outside.normal, face);
  return {
      select(is_outside, outside.distance, highest),
      {copy_sign(normal.x, point.x), copy_sign(normal.y, point.y), copy_sign(normal.z, point.z)}};
}

/// The t at which `start + span · t` is nearest to a box; or, if it goes through, some t inside.
/// The slope of the squared distance is linear between the t at which it crosses the faces' planes.
template <typename Vec>
HWY_INLINE RealOf<Vec> nearest_t_outside_box(const Vec& half_lengths, const Vec& start,
                                             const Vec& span) {
  using Number = RealOf<Vec>;
  const auto slope_at = [&](Number t) HWY_ATTR {
    const Vec point = start + span * t;
    return dot(point - min(max(point, -half_lengths), half_lengths), span);
  };
  Number low = 0.0F;
  Number high = 1.0F;
  const auto narrow = [&](Number half, Number from, Number along) HWY_ATTR {
    const Number per_length = 1.0F / copy_sign(max(abs(along), 1e-18F), along);
    for (const Number face : {-half, half}) {
      const Number t = clamp((face - from) * per_length, 0.0F, 1.0F);
      const auto is_before = slope_at(t) < 0.0F;
      low = max(low, select(is_before, t, Number(0.0F)));
      high = min(high, select(is_before, Number(1.0F), t));
    }
  };
  narrow(half_lengths.x, start.x, span.x);
  narrow(half_lengths.y, start.y, span.y);
  narrow(half_lengths.z, start.z, span.z);
  const Number falling = slope_at(low);
  return low + (high - low) * clamp(falling / min(falling - slope_at(high), -1e-30F), 0.0F, 1.0F);
}

struct Box {
  static constexpr bool is_axial = false;
  const Geometry& geometry;

  static Geometry sized(const Shape& shape, const Hull* /*hull*/, const glm::vec3& scale) {
    const glm::vec3 half_lengths = shape.size * glm::abs(scale) / 2.0F;
    return {.extents = half_lengths, .reach = glm::length(half_lengths)};
  }

  template <typename Vec>
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec> nearest(const Vec& point) const {
    return nearest_on_box(geometry.extents, point);
  }

  [[nodiscard]] glm::vec3 outward(const glm::vec3& point) const {
    const glm::vec3 beyond = point - glm::clamp(point, -geometry.extents, geometry.extents);
    return beyond != glm::vec3(0.0F) ? beyond : nearest(point).normal;
  }

  [[nodiscard]] glm::vec3 support(const glm::vec3& direction, const ConvexMargin& margin) const {
    return (geometry.extents - margin.width) * flounce::signs_of(direction);
  }

  [[nodiscard]] MassProperties mass_properties() const {
    const glm::vec3& half = geometry.extents;
    return {.volume = 8.0F * half.x * half.y * half.z, .second_moments = half * half / 3.0F};
  }

  [[nodiscard]] float shadow_area(const glm::vec3& direction) const {
    const glm::vec3& half = geometry.extents;
    return 4.0F *
           glm::dot(glm::abs(direction), {half.y * half.z, half.x * half.z, half.x * half.y});
  }

  /// Bits 0, 1 and 2 of `index` choose the side on X, Y and Z.
  [[nodiscard]] glm::vec3 corner(std::uint32_t index) const {
    return geometry.extents * (glm::vec3(index & 1U, index >> 1U & 1U, index >> 2U) * 2.0F - 1.0F);
  }

  template <typename Visit>
  void visit_contact_points(const glm::vec3& /*down*/, const Visit& visit) const {
    for (std::uint32_t index = 0; index < 8; ++index) {
      visit(corner(index), index + 1);
    }
  }

  template <typename Visit>
  void visit_tips(const Visit& visit) const {
    visit(Tip{.radius = std::min({geometry.extents.x, geometry.extents.y, geometry.extents.z})});
    for (std::uint32_t index = 0; index < 8; ++index) {
      visit(Tip{corner(index)});
    }
  }

  void visit_facets(int /*sides*/, const FacetVisitor& visit) const {
    const auto half = [&](int axis) { return glm::mat3(1.0F)[axis % 3] * geometry.extents; };
    for (int axis = 0; axis < 3; ++axis) {
      visit_rectangle(half(axis), half(axis + 1), half(axis + 2), visit);
      visit_rectangle(-half(axis), half(axis + 2), half(axis + 1), visit);
    }
  }

  void visit_edges(int /*sides*/, const EdgeVisitor& visit) const {
    for (std::uint32_t index = 0; index < 8; ++index) {
      for (const std::uint32_t axis : {1U, 2U, 4U}) {
        if ((index & axis) == 0) {
          visit(corner(index), corner(index | axis));
        }
      }
    }
  }
};

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
