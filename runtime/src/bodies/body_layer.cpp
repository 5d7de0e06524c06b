#include "bodies/body_layer.hpp"

#include <algorithm>
#include <utility>

#include "bodies/joint_limits.hpp"
#include "bodies/joint_pose_kernels.hpp"
#include "collision/geometry.hpp"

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

BodyLayer::BodyLayer(const Model& model, const BodyTopology& topology, Solver solver)
    : topology_(topology),
      earlier_joint_poses_(topology.bodies.size()),
      joint_poses_(topology.bodies.size()),
      in_parents_(topology.bodies.size()),
      carried_scales_(topology.bodies.size(), 1.0F),
      velocities_(topology.bodies.size()),
      poser_(model, topology, parameters_),
      drives_(model, topology),
      solver_kind_(solver) {
  state_.tensions.resize(topology.bodies.size());
  state_.absorbed.resize(topology.bodies.size());
  state_.joints.resize(topology.joints.size());
  state_.contacts.reserve(topology.contact_capacity);
  set_prop_count(0);
}

void BodyLayer::set_prop_count(std::size_t count) {
  state_.colliders.resize(topology_.bodies.size());
  state_.colliders.resize(topology_.bodies.size() + count);
  no_impulses_.resize(state_.colliders.size());
  std::erase_if(state_.contacts, [&](const BodyContact& contact) {
    return contact.other >= topology_.body_count();
  });
  make_solver();
}

void BodyLayer::set_solver(Solver solver) {
  if (std::exchange(solver_kind_, solver) != solver) {
    make_solver();
  }
}

void BodyLayer::make_solver() {
  if (!topology_.trees.empty()) {
    solver_ = std::make_unique<BodySolver>(topology_, state_.colliders.size(), solver_kind_);
  }
}

void BodyLayer::tune(std::span<const Body> bodies, std::span<const Constraint> constraints,
                     const ScaledRest& rest, float step) {
  parameters_.derive(topology_, bodies, constraints, rest, step);
  drives_.tune(parameters_, rest);
  for (Index body = 0; body < topology_.body_count(); ++body) {
    const BodyParameters& own = parameters_.bodies[body];
    state_.colliders[body].geometry = own.geometry;
    state_.colliders[body].inverse_mass = topology_.is_dynamic(body) ? 1.0F / own.mass : 0.0F;
  }
}

void BodyLayer::reset(const AnimatedPose& pose) {
  std::ranges::fill(state_.joints, JointCache{});
  state_.contacts.clear();
  start_at_rest({0, topology_.body_count()}, pose);
}

void BodyLayer::reset(const Island& island, const AnimatedPose& pose) {
  for (const Index loop : island.loops.indices()) {
    state_.joints[loop] = {};
  }
  std::erase_if(state_.contacts, [&](const BodyContact& contact) {
    return island.bodies.contains(contact.body) || island.bodies.contains(contact.other);
  });
  start_at_rest(island.bodies, pose);
}

void BodyLayer::start_at_rest(IndexRange bodies, const AnimatedPose& pose) {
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
  pose_bones(topology_.whole_order, pose);
  for (const Index body : bodies.indices()) {
    Collider& collider = state_.colliders[body];
    collider.pose = poser_.bodies()[body];
    collider.linear_velocity = collider.angular_velocity = glm::vec3(0.0F);
    state_.tensions[body] = state_.absorbed[body] = 0.0F;
    carried_scales_[body] = parameters_.bodies[body].scale;
  }
}

void BodyLayer::put_props(std::span<const Collider> props) {
  std::ranges::copy(props, state_.colliders.begin() + topology_.body_count());
}

void BodyLayer::shift_origin(const glm::vec3& shift) {
  for (Collider& collider : state_.colliders) {
    collider.pose.position += shift;
  }
  for (BodyContact& contact : state_.contacts) {
    contact.gap.position += shift;
  }
}

void BodyLayer::adopt(Index body, const BodyLayer& other, Index other_body) {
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

void BodyLayer::aim(Index collider, const Rigid& end) {
  Collider& own = state_.colliders[collider];
  own.linear_velocity = (end.position - own.pose.position) / parameters_.step;
  own.angular_velocity =
      to_rotation_vector(end.rotation * glm::conjugate(own.pose.rotation)) / parameters_.step;
}

void BodyLayer::aim_kinematic(const AnimatedPose& pose, std::span<const Collider> props) {
  pose_bones(topology_.kinematic_order, pose);
  for (Index body = 0; body < topology_.first_dynamic; ++body) {
    aim(body, poser_.bodies()[body]);
  }
  for (Index prop = 0; prop < props.size(); ++prop) {
    Collider& collider = state_.colliders[topology_.body_count() + prop];
    if (collider.geometry.type == ShapeType::plane) {
      // A plane's origin may be moved along it in long strides, which is no motion.
      const glm::vec3 stride = glm::conjugate(props[prop].pose.rotation) *
                               (props[prop].pose.position - collider.pose.position);
      collider.pose.position += props[prop].pose.rotation * whole_plane_strides(stride);
    }
    aim(topology_.body_count() + prop, props[prop].pose);
  }
}

void BodyLayer::land_kinematic(std::span<const Collider> props) {
  for (Index body = 0; body < topology_.first_dynamic; ++body) {
    state_.colliders[body].pose = poser_.bodies()[body];
  }
  for (Index prop = 0; prop < props.size(); ++prop) {
    state_.colliders[topology_.body_count() + prop].pose = props[prop].pose;
  }
}

void BodyLayer::step(const AnimatedPose& pose, std::span<const Collider> props,
                     const Loads& loads) {
  aim_kinematic(pose, props);
  drives_.follow(pose.locals, parameters_);
  if (solver_) {
    solver_->step(parameters_, loads, state_);
  }
  land_kinematic(props);
  earlier_joint_poses_.swap(joint_poses_);
  read_joint_poses(topology_, parameters_, state_.colliders, pose.root.rigid(), joint_poses_);
}

void BodyLayer::hold(const AnimatedPose& pose, std::span<const Collider> props) {
  aim_kinematic(pose, props);
  land_kinematic(props);
  earlier_joint_poses_ = joint_poses_;
  state_.contacts.clear();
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

/// From those stances to the last step's.
void BodyLayer::pose_between(std::span<const PoseStep> order, const AnimatedPose& pose,
                             std::span<const JointPose> from, float share,
                             std::span<Transform> locals) {
  if (std::ranges::any_of(order, [&](PoseStep step) {
        return step.kind == PoseStep::Kind::body && topology_.is_dynamic(step.index);
      })) {
    drives_.follow(pose.locals, parameters_);
    place_in_parents(topology_, parameters_, from, joint_poses_, share, in_parents_);
  }
  poser_.pose(order, pose, in_parents_, locals);
}

void BodyLayer::pose_bones(std::span<const PoseStep> order, const AnimatedPose& pose) {
  pose_between(order, pose, joint_poses_, 0.0F);
}

void BodyLayer::pose_as_shown(std::span<const PoseStep> order, const AnimatedPose& pose,
                              float share, std::span<Transform> locals) {
  pose_between(order, pose, earlier_joint_poses_, share, locals);
}

void BodyLayer::show(const AnimatedPose& pose, float share, std::span<const float> weights,
                     std::span<Transform> locals) {
  const std::span<const float> dynamic = weights.subspan(topology_.first_dynamic);
  const bool any = std::ranges::any_of(dynamic, [](float weight) { return weight > 0.0F; });
  if (any || dynamic.empty()) {
    pose_as_shown(topology_.whole_order, pose, share, locals);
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

void BodyLayer::kick(Index body, const Gust& gust) {
  Collider& collider = state_.colliders[body];
  collider.linear_velocity += gust.at(collider.pose.position);
}

void BodyLayer::coast(const glm::vec3& velocity) {
  for (const Index body : topology_.dynamic_bodies().indices()) {
    state_.colliders[body].linear_velocity = velocity;
    state_.colliders[body].angular_velocity = glm::vec3(0.0F);
  }
}

bool BodyLayer::moved_within(float reach) const {
  constexpr float lever = 0.2F;  // Twice that of a hand, as a quaternion holds half an angle; m.
  return std::ranges::all_of(topology_.dynamic_bodies().indices(), [&](Index body) {
    const JointPose& from = earlier_joint_poses_[body];
    const JointPose& to = joint_poses_[body];
    return glm::distance(from.position, to.position) < reach &&
           glm::length(to.rotation - from.rotation) * lever < reach;
  });
}

void BodyLayer::transfer(Archive& archive) {
  for (Collider& collider : state_.colliders) {
    archive(collider.pose, collider.linear_velocity, collider.angular_velocity);
  }
  archive(state_.tensions, state_.absorbed, state_.joints, state_.grab, earlier_joint_poses_,
          joint_poses_, carried_scales_);
  archive.require(state_.grab.body == no_index || topology_.is_dynamic(state_.grab.body));
  archive.list(state_.contacts, [&](BodyContact& contact) {
    archive(contact);
    archive.require(topology_.is_dynamic(contact.body) && contact.other < state_.colliders.size());
  });
}

}  // namespace flounce
