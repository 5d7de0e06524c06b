#include "bodies/joint_drives.hpp"

#include <algorithm>

#include "base/same_bits.hpp"

namespace flounce {

JointDrives::JointDrives(const Model& model, const BodyTopology& topology)
    : model_(model), topology_(topology), drives_(topology.animated_joints.size()) {}

void JointDrives::derive(BodyLayerParameters& parameters, const ScaledRest& rest) {
  for (std::size_t index = 0; index < drives_.size(); ++index) {
    const auto& [joint, bones] = topology_.animated_joints[index];
    const auto [a, b] = topology_.joints[joint];
    const Index carrier = topology_.bodies[a].carrier;
    const BoneFrame& bone = carrier == no_index ? rest.root : rest.scaled[carrier];
    const Rigid into_a = inverse(parameters.bodies[a].rest);
    drives_[index] = {
        .rest_frame = parameters.joints[joint].frame_a,
        .bone_in_a = {into_a * bone.position, into_a.rotation * bone.rotation,
                      glm::mat3_cast(into_a.rotation) * bone.linear, bone.signs},
        .pivot = seen_from(rest.scaled[bones.back()],
                           parameters.bodies[b].rest * parameters.joints[joint].frame_b.position),
        .is_hidden = rest.collapsed[bones.back()] != 0};
  }
  root_ = rest.root;
  for (Lock& lock : locks_) {
    JointParameters& joint = parameters.joints[lock.joint];
    lock.rest_frame = joint.frame_a;
    joint = {.frame_a = joint.frame_a, .frame_b = joint.frame_b, .scale = joint.scale};
  }
}

bool JointDrives::is_locked(Index joint) const {
  return std::ranges::count(locks_, joint, &Lock::joint) > 0;
}

void JointDrives::lock(Index joint) {
  locks_.push_back({joint});
  frames_.resize(model_.bones.size());
}

JointPose JointDrives::unlock(Index joint, const BodyLayerParameters& parameters) {
  const auto lock = std::ranges::find(locks_, joint, &Lock::joint);
  JointPose pose;
  if (lock->frame &&
      std::ranges::count(topology_.animated_joints, joint, &AnimatedJoint::joint) == 0) {
    pose = inverse(lock->rest_frame) * *lock->frame;
    pose.position /= parameters.joints[joint].scale;
  }
  locks_.erase(lock);
  return pose;
}

void JointDrives::aim_locks(std::span<const Transform> locals,
                            const BodyLayerParameters& parameters) {
  if (locks_.empty()) {
    return;
  }
  const auto frame_of = [&](Index bone) { return bone == no_index ? root_ : frames_[bone]; };
  for (Index bone = 0; bone < frames_.size(); ++bone) {
    frames_[bone] = frame_of(model_.bones[bone].parent).child(locals[bone]);
  }
  const auto place_of = [&](Index body) {
    return parameters.bodies[body].offset.on(frame_of(topology_.bodies[body].carrier));
  };
  for (Lock& lock : locks_) {
    const auto [a, b] = topology_.joints[lock.joint];
    lock.frame = inverse(place_of(a)) * place_of(b) * parameters.joints[lock.joint].frame_b;
  }
}

bool JointDrives::is_at_rest(const AnimatedJoint& joint, std::span<const Transform> locals) const {
  return std::ranges::all_of(joint.bones, [&](Index bone) {
    const Transform& rest = model_.bones[bone].rest;
    return same_bits(locals[bone].rotation, rest.rotation) &&
           same_bits(locals[bone].position, rest.position);
  });
}

void JointDrives::follow(std::span<const Transform> locals, BodyLayerParameters& parameters) const {
  for (std::size_t index = 0; index < drives_.size(); ++index) {
    const AnimatedJoint& animated = topology_.animated_joints[index];
    const Drive& drive = drives_[index];
    JointParameters& joint = parameters.joints[animated.joint];
    if (!drive.is_hidden && !is_at_rest(animated, locals)) {
      BoneFrame frame = drive.bone_in_a;
      for (const Index bone : animated.bones) {
        frame = frame.child(locals[bone]);
      }
      const BoneOffset& offset = parameters.bodies[topology_.joints[animated.joint].b].offset;
      joint.frame_a = {frame.point(drive.pivot),
                       offset.on(frame).rotation * joint.frame_b.rotation};
    } else {
      joint.frame_a = drive.rest_frame;
    }
  }
  for (const Lock& lock : locks_) {
    parameters.joints[lock.joint].frame_a = lock.frame.value_or(lock.rest_frame);
  }
}

}  // namespace flounce
