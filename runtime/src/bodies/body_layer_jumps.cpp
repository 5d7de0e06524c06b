// Takes the bodies across a change of pose that they must not feel as motion.
#include <algorithm>
#include <tuple>
#include <utility>

#include "bodies/body_layer.hpp"

namespace flounce {

// A body's velocity relative to its anchor turns and scales with it; the anchor's own is kept.
void BodyLayer::carry(const AnimatedPose& pose) {
  pose_bones(topology_.whole_order, pose);
  for (Index body = 0; body < topology_.body_count(); ++body) {
    Collider& collider = state_.colliders[body];
    const Rigid& placed = poser_.bodies()[body];
    const float scale = parameters_.bodies[body].scale;
    const glm::quat turn = placed.rotation * glm::conjugate(collider.pose.rotation);
    if (topology_.is_dynamic(body)) {
      const Index anchor = topology_.anchor_of(body);
      const glm::vec3 travel =
          anchor == no_index ? glm::vec3(0.0F) : state_.colliders[anchor].linear_velocity;
      const float growth = scale / carried_scales_[body];
      collider.linear_velocity = travel + turn * (collider.linear_velocity - travel) * growth;
      state_.tensions[body] *= growth * growth;
    }
    collider.angular_velocity = turn * collider.angular_velocity;
    collider.pose = placed;
    carried_scales_[body] = scale;
  }
}

void BodyLayer::match_velocities(const AnimatedPose& earlier) {
  pose_bones(topology_.kinematic_order, earlier);
  for (Index body = 0; body < topology_.first_dynamic; ++body) {
    Collider& own = state_.colliders[body];
    velocities_[body] = {own.linear_velocity, own.angular_velocity};
    const Rigid present = std::exchange(own.pose, poser_.bodies()[body]);
    aim(body, present);
    own.pose = present;
  }
  for (const Index body : topology_.dynamic_bodies().indices()) {
    if (const Index index = topology_.anchor_of(body); index != no_index) {
      const Collider& anchor = state_.colliders[index];
      const auto [old_velocity, old_spin] = velocities_[index];
      const glm::vec3 spin = anchor.angular_velocity - old_spin;
      Collider& own = state_.colliders[body];
      own.linear_velocity += anchor.linear_velocity - old_velocity +
                             glm::cross(spin, own.pose.position - anchor.pose.position);
      own.angular_velocity += spin;
    }
  }
}

bool BodyLayer::is_pushed(const Island& island) const {
  return std::ranges::any_of(state_.contacts, [&](const BodyContact& contact) {
    return contact.impulse > 0.0F && island.bodies.contains(contact.body) &&
           !island.bodies.contains(contact.other);
  });
}

void BodyLayer::make_way(const AnimatedPose& pose, std::span<const Collider> props,
                         const glm::vec3& gravity, const glm::mat3& world_axes) {
  static constexpr Flow still_air;
  // Started from rest in each step, a skirt would be too heavy for a thigh to lift.
  constexpr float momentum_kept = 0.9F;
  pose_between(topology_.whole_order, pose, earlier_joint_poses_, 1.0F + momentum_kept);
  for (Index body = 0; body < topology_.body_count(); ++body) {
    const Collider& own = state_.colliders[body];
    velocities_[body] = {own.linear_velocity, own.angular_velocity};
    aim(body, poser_.bodies()[body]);
  }
  step(pose, props, {gravity, world_axes, no_impulses_, &still_air});
  for (const Island& island : topology_.islands) {
    if (!is_pushed(island)) {
      for (const Index body : island.bodies.indices()) {
        joint_poses_[body] = earlier_joint_poses_[body];
      }
    }
  }
  for (Index body = 0; body < topology_.body_count(); ++body) {
    Collider& own = state_.colliders[body];
    std::tie(own.linear_velocity, own.angular_velocity) = velocities_[body];
  }
}

}  // namespace flounce
