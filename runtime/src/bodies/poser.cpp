#include "bodies/poser.hpp"

namespace flounce {

Poser::Poser(const Model& model, const BodyTopology& topology,
             const BodyLayerParameters& parameters)
    : model_(model),
      topology_(topology),
      parameters_(parameters),
      bones_(model.bones.size()),
      bodies_(topology.bodies.size()) {
  ancestry_.reserve(model.bones.size());
}

void Poser::pose(std::span<const PoseStep> order, const AnimatedPose& animated,
                 std::span<const Rigid> in_parents, std::span<Transform> locals) {
  for (const auto [kind, index] : order) {
    if (kind == PoseStep::Kind::bone) {
      const BoneFrame& parent = parent_frame(index, animated);
      Transform local = animated.locals[index];
      if (const Index driver = topology_.driver_of_bone[index]; driver != no_index) {
        local = driven(driver, parent, local);
        if (!locals.empty()) {
          locals[index] = local;
        }
      }
      bones_[index] = parent.child(local);
    } else if (topology_.is_dynamic(index)) {
      bodies_[index] = hung(index, in_parents[index], animated.root);
    } else if (topology_.bodies[index].follows == Follows::animated_bone) {
      bodies_[index] = on_animated_bone(index, animated);
    } else {
      bodies_[index] = on_bone(index, animated);
    }
  }
}

void Poser::pose_unsimulated(std::span<const PoseStep> order, const AnimatedPose& animated) {
  for (const auto [kind, index] : order) {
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
  const BodyPlan& plan = topology_.bodies[body];
  const BoneFrame& base = plan.follows == Follows::world ? animated.home : animated.root;
  return parameters_.bodies[body].offset.on(plan.carrier == no_index ? base : bones_[plan.carrier]);
}

Rigid Poser::on_animated_bone(Index body, const AnimatedPose& animated) {
  ancestry_.clear();
  for (Index bone = topology_.bodies[body].bone; bone != no_index;
       bone = model_.bones[bone].parent) {
    ancestry_.push_back(bone);
  }
  BoneFrame frame = animated.root;
  for (const Index bone : std::views::reverse(ancestry_)) {
    frame = frame.child(animated.locals[bone]);
  }
  return parameters_.bodies[body].offset.on(frame);
}

Rigid Poser::hung(Index body, const Rigid& in_parent, const BoneFrame& root) const {
  const Index parent = topology_.bodies[body].parent;
  Rigid pose = (parent == no_index ? root.rigid() : bodies_[parent]) * in_parent;
  pose.rotation = glm::normalize(pose.rotation);
  return pose;
}

Transform Poser::driven(Index body, const BoneFrame& parent, Transform local) const {
  const BodyParameters& driver = parameters_.bodies[body];
  const Rigid bone = bodies_[body] * driver.bone_in_body;
  if (driver.apply_angular) {
    local.rotation =
        glm::normalize(mirrored(glm::conjugate(parent.rotation) * bone.rotation, parent.signs));
  }
  if (driver.apply_linear) {
    // Under a parent scaled to nothing, no local position could reach the body.
    const glm::vec3 position = glm::inverse(parent.linear) * (bone.position - parent.position);
    if (is_finite(position)) {
      local.position = position;
    }
  }
  return local;
}

}  // namespace flounce
