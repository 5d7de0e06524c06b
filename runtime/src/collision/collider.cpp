#include "collision/collider.hpp"

#include <algorithm>
#include <limits>

namespace flounce {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

SurfacePoint nearest_on_capsule(const Geometry& capsule, glm::vec3 point) {
  point.y -= std::clamp(point.y, -capsule.half_height, capsule.half_height);
  return {glm::length(point) - capsule.radius, direction_or(point, {1.0F, 0.0F, 0.0F})};
}

SurfacePoint nearest_on_box(const glm::vec3& half_lengths, const glm::vec3& point) {
  const glm::vec3 beyond = glm::abs(point) - half_lengths;
  const glm::vec3 outside = glm::max(beyond, 0.0F);
  if (const float distance = glm::length(outside); distance > 1e-10F) {
    return {distance, outside * signs_of(point) / distance};
  }
  int face = beyond.y >= beyond.x ? 1 : 0;
  face = beyond.z > beyond[face] ? 2 : face;
  glm::vec3 normal(0.0F);
  normal[face] = signs_of(point)[face];
  return {beyond[face], normal};
}

// A cylinder is a rectangle in the half-plane through its axis and the point.
SurfacePoint nearest_on_cylinder(const Geometry& cylinder, const glm::vec3& point) {
  const glm::vec3 across(point.x, 0.0F, point.z);
  const SurfacePoint flat = nearest_on_box({cylinder.radius, cylinder.half_height, infinity},
                                           {glm::length(across), point.y, 0.0F});
  return {flat.distance, direction_or(across, {1.0F, 0.0F, 0.0F}) * flat.normal.x +
                             glm::vec3(0.0F, flat.normal.y, 0.0F)};
}

SurfacePoint nearest_on_hull(const Geometry& geometry, const glm::vec3& point) {
  SurfacePoint highest{-infinity, {}};
  for (const glm::vec4& plane : geometry.hull->planes) {
    const glm::vec3 normal = glm::vec3(plane) / geometry.extents;
    const float size = glm::length(normal);
    if (const float height = (glm::dot(normal, point) + plane.w) / size;
        height > highest.distance) {
      highest = {height, normal / size};
    }
  }
  return highest;
}

}  // namespace

SurfacePoint nearest_surface(const Geometry& geometry, const glm::vec3& point) {
  switch (geometry.type) {
    case ShapeType::sphere:
    case ShapeType::capsule: {
      const SurfacePoint surface = nearest_on_capsule(geometry, point);
      return geometry.inside ? SurfacePoint{-surface.distance, -surface.normal} : surface;
    }
    case ShapeType::box:
      return nearest_on_box(geometry.extents, point);
    case ShapeType::cylinder:
      return nearest_on_cylinder(geometry, point);
    case ShapeType::mesh:
      return nearest_on_hull(geometry, point);
    case ShapeType::plane:
      return {point.y, {0.0F, 1.0F, 0.0F}};
    case ShapeType::empty:
      break;
  }
  return {infinity, {0.0F, 1.0F, 0.0F}};
}

}  // namespace flounce
