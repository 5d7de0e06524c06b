#include "compile/limbs.hpp"

#include <algorithm>
#include <set>

#include "compile/blueprint_data.hpp"
#include "model/branches.hpp"

namespace flounce {
namespace {

/// A collider at rest, as a ball swept along a line; m.
struct SweptBall {
  glm::vec3 centre;
  glm::vec3 half;  ///< From the centre to one end of the line.
  float radius;
};

SweptBall swept_ball_of(const Shape& shape, const Rigid& pose) {
  const glm::vec3 axis = pose.rotation * glm::vec3(0.0F, 0.5F, 0.0F);
  if (shape.type == ShapeType::box) {
    return {pose.position, axis * shape.size.y, std::max(shape.size.x, shape.size.z) / 2.0F};
  }
  return {pose.position, has_height(shape.type) ? axis * shape.height : glm::vec3(0.0F),
          shape.type == ShapeType::tapered_capsule ? std::max(shape.radius, shape.end_radius)
                                                   : shape.radius};
}

class LimbFinder {
 public:
  LimbFinder(const BlueprintData& data, const std::vector<bool>& is_swung)
      : rest_(data.rest), branches_(*data.model, data.rest), is_swung_(is_swung) {}

  /// The bone at the end of the limb that runs from `bone` through the ball, or no_index. A head
  /// has none: its eyes and the roots of its hair lie within it.
  [[nodiscard]] Index end_of(Index bone, const SweptBall& ball) const {
    const glm::vec3 centre = ball.centre - rest_[bone].position;
    for (const Index child : branches_.children_of(bone)) {
      const glm::vec3 way = direction_or(rest_[child].position - rest_[bone].position, {});
      const float along = glm::dot(centre, way);
      if (is_swung_[child] || way == glm::vec3(0.0F) ||
          glm::distance(centre, way * along) > ball.radius) {
        continue;
      }
      // A twist bone may stand between the joints, so go on while the ball does.
      const float reach = along + std::abs(glm::dot(ball.half, way));
      Index end = child;
      for (Index next = next_in_line(end, way);
           next != no_index && length(bone, end) < 0.8F * reach; next = next_in_line(end, way)) {
        end = next;
      }
      if (length(bone, end) > ball.radius && along < length(bone, end) + ball.radius) {
        return end;
      }
    }
    return no_index;
  }

 private:
  [[nodiscard]] float length(Index from, Index to) const {
    return glm::distance(rest_[from].position, rest_[to].position);
  }

  [[nodiscard]] Index next_in_line(Index bone, const glm::vec3& way) const {
    constexpr float least_cosine = 0.95F;
    const Index next = branches_.next_of(bone);
    return next != no_index && !is_swung_[next] &&
                   glm::dot(rest_[next].position - rest_[bone].position, way) >=
                       least_cosine * length(bone, next)
               ? next
               : no_index;
  }

  std::span<const BoneFrame> rest_;
  Branches branches_;
  const std::vector<bool>& is_swung_;
};

}  // namespace

void find_limbs(const std::vector<bool>& is_swung, BlueprintData& data) {
  const Model& model = *data.model;
  const LimbFinder finder(data, is_swung);
  std::set<Index> bones;
  for (const Index body : data.topology.shaped_kinematic) {
    BodyPlan& plan = data.topology.bodies[body];
    const Shape& shape = data.values.bodies[body].shape;
    if (plan.bone == no_index || shape.type == ShapeType::plane || shape.type == ShapeType::mesh) {
      continue;
    }
    if (plan.reaches_to == no_index) {
      plan.limb_end =
          finder.end_of(plan.bone, swept_ball_of(shape, data.rest_bodies.colliders[body].pose));
    }
    const Index end = plan.reaches_to != no_index ? plan.reaches_to : plan.limb_end;
    if (end != no_index && !is_swung[end] && is_below(model, end, plan.bone)) {
      for (Index bone = end; bone != plan.bone; bone = model.bones[bone].parent) {
        bones.insert(bone);
      }
    }
  }
  // One of no length is a handle that the animation moves, such as MMD's centre.
  std::ranges::copy_if(bones, std::back_inserter(data.limb_bones), [&](Index bone) {
    return glm::distance(data.rest[bone].position, data.rest[model.bones[bone].parent].position) >
           least_bone_length;
  });
}

}  // namespace flounce
