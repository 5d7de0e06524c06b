// Takes the bodies across a change of pose that they must not feel as motion.
#include <algorithm>
#include <tuple>
#include <utility>

#include "bodies/body_layer.hpp"

namespace flounce {

// A body's velocity relative to its anchor turns and scales with it; the anchor's own is kept.
void BodyLayer::teleport(const LayerInput& input) {
  pose_as_stepped(topology_.whole_order, input.pose);
  for (Index body = 0; body < topology_.body_count(); ++body) {
    Collider& collider = state_.colliders[body];
    const Rigid& placed = poser_.bodies()[body];
    const float scale = parameters_.bodies[body].scale;
    const glm::quat turn = placed.rotation * glm::conjugate(collider.pose.rotation);
    if (topology_.is_dynamic(body)) {
      const Index anchor = topology_.anchor_of(body);
      const glm::vec3 travel =
          anchor == no_index ? glm::vec3(0.0F) : state_.colliders[anchor].linear_velocity;
      const float growth = scale / placed_scales_[body];
      collider.linear_velocity = travel + turn * (collider.linear_velocity - travel) * growth;
      state_.tensions[body] *= growth * growth;
    }
    collider.angular_velocity = turn * collider.angular_velocity;
    collider.pose = placed;
    placed_scales_[body] = scale;
  }
}

void BodyLayer::match_velocities(const LayerInput& earlier) {
  pose_as_stepped(topology_.kinematic_order, earlier.pose);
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

void BodyLayer::step_quasi_static(const LayerInput& input, Counters& counters) {
  static constexpr Flow still_air;
  // Started from rest in each step, a skirt would be too heavy for a thigh to lift.
  constexpr float momentum_kept = 0.9F;
  drive_as_shown(topology_.whole_order, input.pose, 1.0F + momentum_kept);
  poser_.pose(topology_.whole_order, input.pose);
  for (Index body = 0; body < topology_.body_count(); ++body) {
    const Collider& own = state_.colliders[body];
    velocities_[body] = {own.linear_velocity, own.angular_velocity};
    aim(body, poser_.bodies()[body]);
  }
  solve(input, still_air, {});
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
  recover_diverged(input.pose, counters);
}

void BodyLayer::adopt(const Layer& layer, const Namesakes& namesakes, const LayerInput& /*input*/) {
  const auto& other = static_cast<const BodyLayer&>(layer);
  const auto hangs_alike = [&](Index body, Index other_body) {
    const Index parent = topology_.bodies[body].parent;
    const Index other_parent = other.topology_.bodies[other_body].parent;
    return topology_.is_dynamic(body) == other.topology_.is_dynamic(other_body) &&
           (parent == no_index || other_parent == no_index
                ? parent == other_parent
                : namesakes.parts[parent] == other_parent);
  };
  for (Index body = 0; body < topology_.body_count(); ++body) {
    const Index other_body = namesakes.parts[body];
    if (other_body == no_index || !hangs_alike(body, other_body)) {
      continue;
    }
    const Collider& source = other.state_.colliders[other_body];
    Collider& collider = state_.colliders[body];
    collider.pose = source.pose;
    collider.linear_velocity = source.linear_velocity;
    collider.angular_velocity = source.angular_velocity;
    state_.tensions[body] = other.state_.tensions[other_body];
    joint_poses_[body] = other.joint_poses_[other_body];
    earlier_joint_poses_[body] = other.earlier_joint_poses_[other_body];
    const Index joint = topology_.bodies[body].joint;
    const Index other_joint = other.topology_.bodies[other_body].joint;
    if (joint != no_index && other_joint != no_index) {
      state_.joints[joint].angles = other.state_.joints[other_joint].angles;
      state_.joints[joint].peak_impulse = other.state_.joints[other_joint].peak_impulse;
    }
  }
}

}  // namespace flounce
