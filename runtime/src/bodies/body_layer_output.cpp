// From the bodies' joint-space poses to bones.
#include <algorithm>

#include "bodies/body_layer.hpp"
#include "bodies/joint_pose_kernels.hpp"

namespace flounce {
namespace {

/// Blends two local transforms. The position swings from one to the other, so that a bone which is
/// as long in both keeps that length.
Transform weighted(const Transform& animated, const Transform& physical, float weight) {
  const glm::vec3 between = glm::mix(animated.position, physical.position, weight);
  const float length =
      glm::mix(glm::length(animated.position), glm::length(physical.position), weight);
  const bool swings =
      std::abs(glm::length(physical.position) - glm::length(animated.position)) < 1e-3F * length;
  return {swings ? direction_or(between, glm::vec3(0.0F)) * length : between,
          blend(animated.rotation, physical.rotation, weight), animated.scale};
}

}  // namespace

void BodyLayer::drive_as_stepped(const PoseOrder& order, const AnimatedPose& pose) {
  if (order.has_dynamic_bodies) {
    drives_.follow(pose.locals, parameters_);
    place_in_parents(topology_, parameters_, joint_poses_, joint_poses_, 0.0F, poser_.in_parents());
  }
}

void BodyLayer::drive_as_shown(const PoseOrder& order, const AnimatedPose& pose, float t) {
  if (order.has_dynamic_bodies) {
    drives_.follow(pose.locals, parameters_);
    place_in_parents(topology_, parameters_, earlier_joint_poses_, joint_poses_, t,
                     poser_.in_parents());
  }
}

void BodyLayer::pose_as_stepped(const PoseOrder& order, const AnimatedPose& pose) {
  drive_as_stepped(order, pose);
  poser_.pose(order, pose);
}

void BodyLayer::write_bones(const LayerInput& input, float t, std::span<const float> weights,
                            std::span<Transform> locals) {
  const AnimatedPose& pose = input.pose;
  const std::span<const float> dynamic = weights.subspan(topology_.first_dynamic);
  const bool any = std::ranges::any_of(dynamic, [](float weight) { return weight > 0.0F; });
  drives_.aim_locks(pose.locals, parameters_);
  if (any || dynamic.empty()) {
    drive_as_shown(topology_.whole_order, pose, t);
    poser_.pose(topology_.whole_order, pose, locals);
  }
  if (std::ranges::all_of(dynamic, [](float weight) { return weight >= 1.0F; })) {
    return;
  }
  for (const Index body : topology_.dynamic_bodies().indices()) {
    const Index bone = topology_.bodies[body].bone;
    const float weight = weights[body];
    if (any && weight < 1.0F && bone != no_index && topology_.driver_of_bone[bone] == body) {
      locals[bone] =
          weight > 0.0F ? weighted(pose.locals[bone], locals[bone], weight) : pose.locals[bone];
    }
  }
  poser_.pose_unsimulated(topology_.whole_order, {locals, pose.root, pose.home});
}

void BodyLayer::read_contacts(Index part, std::span<const MovingShape> /*shapes*/,
                              std::vector<ContactReport>& contacts) const {
  for (const BodyContact& contact :
       std::ranges::equal_range(state_.contacts, part, {}, &BodyContact::body)) {
    const auto [position, normal, distance] = contact.point;
    if (contact.impulse > 0.0F || distance < 0.0F) {
      contacts.push_back({position - normal * distance, normal, std::max(-distance, 0.0F),
                          contact.impulse, contact.other});
    }
  }
}

}  // namespace flounce
