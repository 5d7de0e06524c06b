#include "collision/geometry.hpp"

#include "collision/segment_query_inl.hpp"

namespace flounce {

using HWY_NAMESPACE::shapes::visit_shape;

Geometry make_geometry(const Shape& shape, const Hull* hull, const glm::vec3& scale) {
  Geometry geometry = visit_shape({.type = shape.type}, [&]<typename View>(const View&) {
    return View::sized(shape, hull, scale);
  });
  geometry.type = shape.type;
  geometry.inside = shape.inside;
  return geometry;
}

Geometry resized(Geometry geometry, float factor, const glm::vec3& signs) {
  geometry.radius *= factor;
  geometry.half_height *= factor;
  geometry.extents *= geometry.hull != nullptr ? signs * factor : glm::vec3(factor);
  geometry.reach *= factor;
  geometry.taper *= factor * signs.y;
  return geometry;
}

SurfacePoint nearest_surface(const Geometry& geometry, const glm::vec3& point) {
  const auto [distance, normal] =
      visit_shape(geometry, [&](const auto& shape) { return nearest_in_own_axes(shape, point); });
  return {distance, normal};
}

float nearest_t(const Geometry& geometry, const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 span = to - from;
  if (geometry.type == ShapeType::box) {  // Only a segment that goes through it needs a search.
    const float t = HWY_NAMESPACE::shapes::nearest_t_outside_box(geometry.extents, from, span);
    if (glm::any(glm::greaterThan(glm::abs(from + span * t), geometry.extents * 1.001F))) {
      return t;
    }
  }
  return visit_shape(geometry, [&](const auto& shape) {
    const auto outward_at = [&](float t) {
      if constexpr (requires { shape.outward(from); }) {
        return shape.outward(from + span * t);
      } else {
        return nearest_in_own_axes(shape, from + span * t).normal;
      }
    };
    return segment_query(shape, from, span, glm::vec3(0.0F, 1.0F, 0.0F),
                         HWY_NAMESPACE::shapes::fine_halvings, outward_at);
  });
}

MassProperties mass_properties(const Geometry& geometry) {
  return visit_shape(geometry, [](const auto& shape) { return shape.mass_properties(); });
}

glm::vec3 unit_inertia(const Geometry& geometry) {
  const glm::vec3 moments = mass_properties(geometry).second_moments;
  return {moments.y + moments.z, moments.x + moments.z, moments.x + moments.y};
}

float half_thickness(const Geometry& geometry) {
  return -nearest_surface(geometry, mass_properties(geometry).centroid).distance;
}

float shadow_area(const Geometry& geometry, const glm::vec3& direction) {
  return visit_shape(geometry, [&](const auto& shape) { return shape.shadow_area(direction); });
}

glm::vec3 support(const Geometry& geometry, const glm::vec3& direction,
                  const ConvexMargin& margin) {
  return visit_shape(geometry, [&](const auto& shape) { return shape.support(direction, margin); });
}

}  // namespace flounce
