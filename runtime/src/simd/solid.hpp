#pragma once

#include "collision/geometry.hpp"

namespace flounce {

/// A collider's shape and place, made ready for many queries.
struct Solid {
  Geometry geometry;
  glm::vec3 position{0.0F};
  glm::mat3 axes{1.0F};

  Solid() = default;
  explicit Solid(const Collider& collider)
      : geometry(collider.geometry),
        position(collider.pose.position),
        axes(glm::mat3_cast(collider.pose.rotation)) {}
};

/// A solid, and how it moved in the step that brought it there.
struct MovingSolid : Solid {
  glm::quat rotation = no_rotation;
  glm::vec3 shift{0.0F};  ///< m.
  glm::vec3 spin{0.0F};   ///< Axis times angle, for small angles.
  float sweep = 0.0F;     ///< The furthest that a point of it went, if it is bounded; m.

  /// Moves it there at once, and keeps its speed.
  void put(const Collider& collider) {
    static_cast<Solid&>(*this) = Solid(collider);
    rotation = collider.pose.rotation;
  }

  /// A step on from `last`: at the collider, and then on for `remainder` of the step before.
  void follow(const MovingSolid& last, Collider collider, float remainder) {
    if (remainder > 0.0F) {
      collider.pose.position += last.shift * remainder;
      collider.pose.rotation =
          glm::normalize(glm::quat(1.0F, last.spin * (remainder / 2.0F)) * collider.pose.rotation);
    }
    put(collider);
    const glm::quat turn = rotation * glm::conjugate(last.rotation);
    spin = glm::vec3(turn.x, turn.y, turn.z) * std::copysign(2.0F, turn.w);
    shift = position - last.position;
    if (geometry.type == ShapeType::plane) {
      shift -= axes * whole_plane_strides(shift * axes);
    } else {
      sweep = glm::length(shift) + glm::length(spin) * geometry.reach;
    }
  }
};

}  // namespace flounce
