#pragma once

#include "outfits/warps.hpp"

namespace flounce::tailoring {

[[nodiscard]] inline Rigid rigid_of(const Placement& place) {
  return {place.position, to_quaternion(place.rotation)};
}

/// What a body's offset is measured from at rest, as the body layer measures it.
struct Seat {
  BoneFrame bone;
  glm::vec3 span{0.0F};          ///< To the bone that its shape reaches, in model space; m.
  glm::quat laid = no_rotation;  ///< Lays Y along that, in the bone's axes.
  glm::vec3 signs = bone.signs;  ///< -1 on each axis along which its shape is mirrored.

  [[nodiscard]] Rigid pose_of(const Placement& offset) const;
  [[nodiscard]] Rigid offset_for(const Rigid& pose) const;
};

[[nodiscard]] Seat seat_of(const Body& body, const Mannequin& figure);

/// Where a body is at rest, in model space.
[[nodiscard]] inline Rigid rest_pose_of(const Body& body, const Mannequin& figure) {
  return seat_of(body, figure).pose_of(body.offset);
}

/// Gives a body that `was` on one seat the offset and the shape that put it, warped, on another.
/// Gives its new pose. One that `keeps_axes` is never turned end for end, since joints use them.
Rigid move_body(Body& body, const Rigid& was, const Seat& from, const Seat& to, const Warp& warp,
                bool keeps_axes);

}  // namespace flounce::tailoring
