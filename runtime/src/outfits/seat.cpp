#include "outfits/seat.hpp"

#include <utility>

#include "outfits/lengths.hpp"

namespace flounce::tailoring {
namespace {

/// `stretch` takes the old shape to the new, in the body's own axes.
void reshape(Shape& shape, const glm::mat3& stretch, float girth) {
  const glm::vec3 scales(glm::length(stretch[0]), glm::length(stretch[1]), glm::length(stretch[2]));
  const bool is_round_or_cylinder = is_round(shape.type) || has_height(shape.type);
  resize(shape.radius, is_round_or_cylinder ? girth : 1.0F);
  resize(shape.end_radius, shape.type == ShapeType::tapered_capsule ? girth : 1.0F);
  resize(shape.height, has_height(shape.type) && shape.to.empty() ? scales.y : 1.0F);
  if (shape.type == ShapeType::box) {
    replace(shape.size, shape.size * scales);
  }
  const std::vector<glm::vec3> points = shape.points;
  for (glm::vec3& point : shape.points) {
    replace(point, stretch * point);
  }
  if (shape.points != points) {
    shape.file.clear();
  }
}

glm::mat3 mirror_of(const glm::vec3& signs) {
  return {signs.x, 0.0F, 0.0F, 0.0F, signs.y, 0.0F, 0.0F, 0.0F, signs.z};
}

}  // namespace

Rigid Seat::pose_of(const Placement& offset) const {
  return {bone.point(to_bone_units(bone, offset.position)) + span / 2.0F,
          bone.rotation * mirrored(laid * to_quaternion(offset.rotation), bone.signs)};
}

Rigid Seat::offset_for(const Rigid& pose) const {
  return {
      seen_from(bone, pose.position - span / 2.0F) * bone.scale(),
      glm::conjugate(laid) * mirrored(glm::conjugate(bone.rotation) * pose.rotation, bone.signs)};
}

Seat seat_of(const Body& body, const Mannequin& figure) {
  const Index bone = figure.bone_named(body.bone);
  if (bone == no_index) {
    return {};
  }
  Seat seat{figure.rest[bone]};
  if (const Index end = figure.bone_named(body.shape.to);
      end != no_index && has_height(body.shape.type)) {
    const glm::vec3 line = seen_from(seat.bone, figure.at(end)) * seat.bone.scale();
    seat.span = figure.at(end) - figure.at(bone);
    seat.laid = lay_y_along(line);
    seat.signs.y *= glm::dot(seat.laid * glm::vec3(0.0F, 1.0F, 0.0F), line) < 0.0F ? -1.0F : 1.0F;
  }
  return seat;
}

Rigid move_body(Body& body, const Rigid& was, const Seat& from, const Seat& to, const Warp& warp,
                bool keeps_axes) {
  Rigid now{warp.point(was.position), warp.rotation * was.rotation};
  Shape& shape = body.shape;
  if (has_height(shape.type)) {
    const glm::vec3 axis = was.rotation * glm::vec3(0.0F, 1.0F, 0.0F);
    const glm::vec3 turned = warp.rotation * axis;
    now.rotation = shortest_turn(turned, direction_or(warp.linear * axis, turned)) * now.rotation;
  }
  if (from.signs.y != to.signs.y && shape.type != ShapeType::mesh) {
    if (!keeps_axes) {
      now.rotation *= glm::quat(0.0F, 1.0F, 0.0F, 0.0F);
    } else if (shape.type == ShapeType::tapered_capsule) {
      std::swap(shape.radius, shape.end_radius);
    }
  }
  reshape(shape,
          mirror_of(to.signs) * glm::mat3_cast(glm::conjugate(now.rotation)) * warp.linear *
              glm::mat3_cast(was.rotation) * mirror_of(from.signs),
          warp.girth);
  resize(body.margin, warp.girth);
  replace(body.offset, to.offset_for(now));
  return now;
}

}  // namespace flounce::tailoring
