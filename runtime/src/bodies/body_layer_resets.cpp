// Puts bodies back at rest on the animation.
#include <algorithm>

#include "bodies/body_layer.hpp"
#include "bodies/joint_limits.hpp"

namespace flounce {

void BodyLayer::reset(const LayerInput& input) {
  std::ranges::fill(state_.joints, JointCache{});
  state_.contacts.clear();
  start_at_rest({0, topology_.body_count()}, input.pose);
}

void BodyLayer::start_at_rest(IndexRange bodies, const AnimatedPose& pose) {
  drives_.aim_locks(pose.locals, parameters_);
  drives_.follow(pose.locals, parameters_);
  poser_.pose_unsimulated(topology_.whole_order, pose);
  const std::span<const Rigid> animated = poser_.bodies();
  for (Index body = std::max(bodies.begin, topology_.first_dynamic); body < bodies.end; ++body) {
    const BodyPlan& plan = topology_.bodies[body];
    JointPose& joint_pose = joint_poses_[body];
    if (plan.joint == no_index) {
      joint_pose = inverse(pose.root.rigid()) * animated[body];
    } else {
      const JointParameters& joint = parameters_.joints[plan.joint];
      const auto [a, b] = topology_.joints[plan.joint];
      joint_pose = nearest_allowed(
          joint, inverse(animated[a] * joint.frame_a) * (animated[b] * joint.frame_b));
      joint_pose.position /= joint.scale;
      state_.joints[plan.joint] = {resting_angles(joint, joint_pose.rotation)};
    }
    earlier_joint_poses_[body] = joint_pose;
  }
  pose_as_stepped(topology_.whole_order, pose);
  for (const Index body : bodies.indices()) {
    Collider& collider = state_.colliders[body];
    collider.pose = poser_.bodies()[body];
    collider.linear_velocity = collider.angular_velocity = glm::vec3(0.0F);
    state_.tensions[body] = state_.absorbed[body] = 0.0F;
    placed_scales_[body] = parameters_.bodies[body].scale;
  }
}

void BodyLayer::recover(const Island& island, const AnimatedPose& pose, Counters& counters) {
  for (const Index loop : island.loops.indices()) {
    state_.joints[loop] = {};
  }
  std::erase_if(state_.contacts, [&](const BodyContact& contact) {
    return island.bodies.contains(contact.body) || island.bodies.contains(contact.other);
  });
  start_at_rest(island.bodies, pose);
  count_recovery(island.bodies.begin, counters);
}

void BodyLayer::recover(const InputFaults& faults, const LayerInput& input, Counters& counters) {
  const auto is_reached = [&](Index body) {
    const BodyPlan& plan = topology_.bodies[body];
    return faults.reach(plan.carrier) ||
           (plan.parent != no_index && faults.reach(topology_.bodies[plan.parent].carrier));
  };
  for (const Island& island : topology_.islands) {
    if (std::ranges::any_of(island.bodies.indices(), is_reached)) {
      recover(island, input.pose, counters);
    }
  }
}

void BodyLayer::recover_diverged(const AnimatedPose& pose, Counters& counters) {
  for (const Island& island : topology_.islands) {
    if (has_diverged(island)) {
      recover(island, pose, counters);
    }
  }
}

bool BodyLayer::has_diverged(const Island& island) const {
  constexpr float fastest = 1e4F;  // m/s at scale 1.
  for (const Index body : island.bodies.indices()) {
    const Collider& collider = state_.colliders[body];
    const float limit = fastest * parameters_.bodies[body].scale;
    if (!(length_squared(collider.linear_velocity) < limit * limit) ||
        !is_finite(joint_poses_[body].position) || !is_finite(joint_poses_[body].rotation)) {
      return true;
    }
  }
  return false;
}

}  // namespace flounce
