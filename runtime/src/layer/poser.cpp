#include "layer/poser.hpp"

#include <ranges>

namespace flounce {

Rigid BoneOffset::on(const BoneFrame& bone) const {
  Rigid pose{bone.point(point), bone.rotation * mirrored(turn, bone.signs)};
  if (skewed) {
    const glm::vec3 up(0.0F, 1.0F, 0.0F);
    const glm::vec3 axis = pose.rotation * up;
    const glm::vec3 line = direction_or(bone.linear * (turn * up) * bone.signs.y, axis);
    pose.rotation = shortest_turn(axis, line) * pose.rotation;
  }
  return pose;
}

Poser::Poser(const Model& model, const PoseGraph& graph)
    : model_(model),
      graph_(graph),
      bindings_(graph.bodies.size()),
      in_parents_(graph.bodies.size()),
      bones_(model.bones.size()),
      bodies_(graph.bodies.size()) {
  ancestry_.reserve(model.bones.size());
}

void Poser::pose(const PoseOrder& order, const AnimatedPose& animated,
                 std::span<Transform> locals) {
  for (const auto [kind, index] : order.steps) {
    if (kind == PoseStep::Kind::bone) {
      const BoneFrame& parent = parent_frame(index, animated);
      Transform local = animated.locals[index];
      if (const Index driver = graph_.driver_of_bone[index]; driver != no_index) {
        local = driven(driver, parent, local);
        if (!locals.empty()) {
          locals[index] = local;
        }
      }
      bones_[index] = parent.child(local);
    } else if (graph_.is_dynamic(index)) {
      bodies_[index] = on_parent(index, animated.root);
    } else if (graph_.bodies[index].follows == Follows::animated_bone) {
      bodies_[index] = on_animated_bone(index, animated);
    } else {
      bodies_[index] = on_bone(index, animated);
    }
  }
}

void Poser::pose_unsimulated(const PoseOrder& order, const AnimatedPose& animated) {
  for (const auto [kind, index] : order.steps) {
    if (kind == PoseStep::Kind::bone) {
      bones_[index] = parent_frame(index, animated).child(animated.locals[index]);
    }
  }
  for (Index body = 0; body < bodies_.size(); ++body) {
    bodies_[body] = on_bone(body, animated);
  }
}

const BoneFrame& Poser::parent_frame(Index bone, const AnimatedPose& animated) const {
  const Index parent = model_.bones[bone].parent;
  return parent == no_index ? animated.root : bones_[parent];
}

Rigid Poser::on_bone(Index body, const AnimatedPose& animated) const {
  const PoseGraph::Node& plan = graph_.bodies[body];
  const BoneFrame& base = plan.follows == Follows::world ? animated.home : animated.root;
  return bindings_[body].offset.on(plan.carrier == no_index ? base : bones_[plan.carrier]);
}

Rigid Poser::on_animated_bone(Index body, const AnimatedPose& animated) {
  ancestry_.clear();
  for (Index bone = graph_.bodies[body].carrier; bone != no_index;
       bone = model_.bones[bone].parent) {
    ancestry_.push_back(bone);
  }
  BoneFrame frame = animated.root;
  for (const Index bone : std::views::reverse(ancestry_)) {
    frame = frame.child(animated.locals[bone]);
  }
  return bindings_[body].offset.on(frame);
}

Rigid Poser::on_parent(Index body, const BoneFrame& root) const {
  const Index parent = graph_.bodies[body].parent;
  Rigid pose = (parent == no_index ? root.rigid() : bodies_[parent]) * in_parents_[body];
  pose.rotation = glm::normalize(pose.rotation);
  return pose;
}

Transform Poser::driven(Index body, const BoneFrame& parent, Transform local) const {
  const Binding& driver = bindings_[body];
  const Rigid bone = bodies_[body] * driver.bone_in_body;
  if (driver.drives_rotation) {
    local.rotation =
        glm::normalize(mirrored(glm::conjugate(parent.rotation) * bone.rotation, parent.signs));
  }
  if (driver.drives_position) {
    // Under a parent scaled to nothing, no local position could reach the body.
    const glm::vec3 position = glm::inverse(parent.linear) * (bone.position - parent.position);
    if (is_finite(position)) {
      local.position = position;
    }
  }
  return local;
}

}  // namespace flounce
