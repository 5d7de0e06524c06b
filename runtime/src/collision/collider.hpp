#pragma once

#include <glm/vec4.hpp>
#include <utility>
#include <vector>

#include "base/math.hpp"
#include "flounce/shape.hpp"

namespace flounce {

/// A convex hull about its body's origin, at scale 1.
struct Hull {
  std::vector<glm::vec3> vertices;
  std::vector<glm::vec4> planes;  ///< Outward unit normal, and w such that n·p + w is the height.
  std::vector<std::pair<int, int>> edges;
  std::vector<glm::ivec3> triangles;
  float volume = 0.0F;  ///< m³.
  glm::vec3 centroid{0.0F};
  glm::vec3 second_moments{0.0F};  ///< Mean x², y² and z² over its volume, about the origin; m².
};

/// A shape at the size at which it is simulated.
struct Geometry {
  ShapeType type = ShapeType::empty;
  float radius = 0.0F;       ///< Sphere, capsules, cylinder: the greatest; m.
  float half_height = 0.0F;  ///< Capsules, cylinder: half the straight part, along Y; m.
  glm::vec3 extents{1.0F};   ///< Box: half lengths in m. Hull: scale, negative where it mirrors.
  const Hull* hull = nullptr;
  bool inside = false;  ///< The solid is everything outside the shape.
  float reach = 0.0F;   ///< Of its bounding sphere about the origin; infinite for a plane.
  float taper = 0.0F;  ///< Tapered capsule: the radius at its upper end, less that at its lower; m.

  /// From 0 at the lower end of its axis to 1 at the upper.
  [[nodiscard]] float radius_at(float t) const {
    return radius + taper * (taper > 0.0F ? t - 1.0F : t);
  }
  [[nodiscard]] float least_radius() const { return radius - std::abs(taper); }

  bool operator==(const Geometry&) const = default;
};

/// The surface nearest to a point.
struct SurfacePoint {
  float distance = 0.0F;   ///< Negative within the solid; m.
  glm::vec3 normal{0.0F};  ///< Out of the solid.
};

/// The signed distance, in the shape's own axes. Outside a hull's edges it is a lower bound; an
/// empty shape is as far as can be.
[[nodiscard]] SurfacePoint nearest_surface(const Geometry& geometry, const glm::vec3& point);

/// A body or a prop, as the layers after the bodies see it.
struct Collider {
  Geometry geometry;
  Rigid pose;
  glm::vec3 linear_velocity{0.0F};   ///< m/s.
  glm::vec3 angular_velocity{0.0F};  ///< rad/s.
  float inverse_mass = 0.0F;         ///< 0 for one that cannot be pushed; 1/kg.
};

[[nodiscard]] inline SurfacePoint nearest_surface(const Collider& collider,
                                                  const glm::vec3& point) {
  const SurfacePoint local = nearest_surface(collider.geometry, inverse(collider.pose) * point);
  return {local.distance, collider.pose.rotation * local.normal};
}

[[nodiscard]] inline glm::vec3 velocity_at(const Collider& body, const glm::vec3& point) {
  return body.linear_velocity + glm::cross(body.angular_velocity, point - body.pose.position);
}

/// A push on a collider from a later layer, which reaches its body in the next step.
struct Impulse {
  glm::vec3 linear{0.0F};   ///< N·s.
  glm::vec3 angular{0.0F};  ///< About its centre; N·m·s.
};

/// A contact in simulation space, between a part and a collider.
struct ContactReport {
  glm::vec3 position{0.0F};
  glm::vec3 normal{0.0F};  ///< Out of the collider.
  float depth = 0.0F;      ///< m.
  float impulse = 0.0F;    ///< N·s.
  std::uint32_t collider = 0;
};

}  // namespace flounce
