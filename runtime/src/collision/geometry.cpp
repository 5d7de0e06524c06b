#include "collision/geometry.hpp"

#include <algorithm>
#include <limits>

namespace flounce {
namespace {

glm::vec3 from_second_moments(const glm::vec3& moments) {
  return {moments.y + moments.z, moments.x + moments.z, moments.x + moments.y};
}

// A cylinder and two half balls, weighted by volume. A half ball's centre lies 3r/8 from its base.
glm::vec3 capsule_moments(float radius, float half_height) {
  const float straight = half_height / (half_height + radius * 2.0F / 3.0F);
  const float ball = radius * radius / 5.0F;
  const float across = glm::mix(ball, radius * radius / 4.0F, straight);
  const float along = glm::mix(ball + half_height * (half_height + 0.75F * radius),
                               half_height * half_height / 3.0F, straight);
  return {across, along, across};
}

}  // namespace

Geometry make_geometry(const Shape& shape, const Hull* hull, const glm::vec3& scale) {
  const glm::vec3 size = glm::abs(scale);
  Geometry geometry{.type = shape.type, .inside = shape.inside};
  switch (shape.type) {
    case ShapeType::sphere:
      geometry.radius = geometry.reach = shape.radius * mean_scale(size);
      break;
    case ShapeType::capsule:
    case ShapeType::cylinder:
      geometry.radius = shape.radius * std::sqrt(size.x * size.z);
      geometry.half_height = shape.height * size.y / 2.0F;
      geometry.reach = shape.type == ShapeType::capsule
                           ? geometry.radius + geometry.half_height
                           : std::hypot(geometry.radius, geometry.half_height);
      break;
    case ShapeType::box:
      geometry.extents = shape.size * size / 2.0F;
      geometry.reach = glm::length(geometry.extents);
      break;
    case ShapeType::mesh:
      geometry.hull = hull;
      geometry.extents = scale;
      for (const glm::vec3& vertex : hull->vertices) {
        geometry.reach = std::max(geometry.reach, glm::length(vertex * scale));
      }
      break;
    case ShapeType::plane:
      geometry.reach = std::numeric_limits<float>::infinity();
      break;
    case ShapeType::empty:
      break;
  }
  return geometry;
}

Geometry resized(Geometry geometry, float factor, const glm::vec3& signs) {
  geometry.radius *= factor;
  geometry.half_height *= factor;
  geometry.extents *= geometry.type == ShapeType::mesh ? signs * factor : glm::vec3(factor);
  geometry.reach *= factor;
  return geometry;
}

glm::vec3 unit_inertia(const Geometry& geometry) {
  const float radius = geometry.radius;
  const float half_height = geometry.half_height;
  switch (geometry.type) {
    case ShapeType::sphere:
    case ShapeType::capsule:
      return from_second_moments(capsule_moments(radius, half_height));
    case ShapeType::cylinder:
      return from_second_moments(
          {radius * radius / 4.0F, half_height * half_height / 3.0F, radius * radius / 4.0F});
    case ShapeType::box:
      return from_second_moments(geometry.extents * geometry.extents / 3.0F);
    case ShapeType::mesh:
      return from_second_moments(geometry.hull->second_moments * geometry.extents *
                                 geometry.extents);
    case ShapeType::plane:
    case ShapeType::empty:
      break;
  }
  return glm::vec3(0.0F);
}

glm::vec3 half_bounds(const Geometry& geometry, const glm::quat& rotation) {
  if (geometry.type == ShapeType::capsule || geometry.type == ShapeType::cylinder) {
    return glm::abs(rotation * glm::vec3(0.0F, geometry.half_height, 0.0F)) + geometry.radius;
  }
  if (geometry.type == ShapeType::box) {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return glm::mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * geometry.extents;
  }
  return glm::vec3(geometry.reach);
}

}  // namespace flounce
