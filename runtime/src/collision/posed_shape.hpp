#pragma once

#include "base/archive.hpp"
#include "collision/geometry.hpp"

namespace flounce {

/// A collider's shape and pose, made ready for many queries.
struct PosedShape {
  Geometry geometry;
  glm::vec3 position{0.0F};
  glm::mat3 axes{1.0F};

  PosedShape() = default;
  explicit PosedShape(const Collider& collider)
      : geometry(collider.geometry),
        position(collider.pose.position),
        axes(glm::mat3_cast(collider.pose.rotation)) {}
};

/// A posed shape, and how it moved in the step that brought it there.
struct MovingShape : PosedShape {
  glm::quat rotation = no_rotation;
  glm::vec3 shift{0.0F};  ///< m.
  glm::vec3 spin{0.0F};   ///< Axis times angle, for small angles.
  /// It can lie between a line's ends and touch neither, as a plane or a container cannot.
  bool bounded = false;
  /// If so, it stayed within `shell` of a line on its Y axis, but for its shift; m.
  float core_half_height = 0.0F;
  float shell = 0.0F;

  /// Moves it there at once, and keeps its speed.
  void put(const Geometry& shape, const Rigid& pose) {
    geometry = shape;
    position = pose.position;
    rotation = pose.rotation;
    axes = glm::mat3_cast(pose.rotation);
  }

  /// All but its shape, which follows from the rig.
  void transfer(Archive& archive) {
    archive(position, axes, rotation, shift, spin, bounded, core_half_height, shell);
  }

  /// As it was at `t` from 0 to 1 through the step, with the move of the `fraction` before that.
  [[nodiscard]] MovingShape part_way(float t, float fraction) const {
    MovingShape then = *this;
    then.put(geometry, {position - shift * (1.0F - t),
                        glm::normalize(glm::quat(1.0F, spin * ((t - 1.0F) / 2.0F)) * rotation)});
    then.shift *= fraction;
    then.spin *= fraction;
    return then;
  }

  /// A step on from `last`: at the collider, and then on for `remainder` of the step before.
  void follow(const MovingShape& last, const Collider& collider, float remainder) {
    Rigid pose = collider.pose;
    if (remainder > 0.0F) {
      pose.position += last.shift * remainder;
      pose.rotation =
          glm::normalize(glm::quat(1.0F, last.spin * (remainder / 2.0F)) * pose.rotation);
    }
    put(collider.geometry, pose);
    const glm::quat turn = rotation * glm::conjugate(last.rotation);
    spin = glm::vec3(turn.x, turn.y, turn.z) * std::copysign(2.0F, turn.w);
    shift = position - last.position;
    bounded = geometry.type != ShapeType::plane && is_solid(geometry);
    if (is_round(geometry)) {
      core_half_height = geometry.half_height;
      shell = geometry.radius + core_half_height * glm::distance(axes[1], last.axes[1]);
    } else if (bounded) {
      core_half_height = 0.0F;
      shell = geometry.reach;
    } else {
      shift -= axes * whole_plane_strides(shift * axes);
    }
  }
};

}  // namespace flounce
