#include "bodies/body_layer.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "bodies/joint_pose_kernels.hpp"
#include "collision/geometry.hpp"

namespace flounce {

BodyLayer::BodyLayer(const Model& model, const BodyTopology& topology, Poser& poser, Solver solver)
    : Layer(PartKind::body),
      topology_(topology),
      poser_(poser),
      earlier_joint_poses_(topology.bodies.size()),
      joint_poses_(topology.bodies.size()),
      placed_scales_(topology.bodies.size(), 1.0F),
      velocities_(topology.bodies.size()),
      drives_(model, topology),
      solver_kind_(solver) {
  state_.tensions.resize(topology.bodies.size());
  state_.absorbed.resize(topology.bodies.size());
  state_.joints.resize(topology.joints.size());
  state_.contacts.reserve(topology.contact_capacity);
}

void BodyLayer::set_collider_count(std::size_t count) {
  state_.colliders.resize(topology_.bodies.size());
  state_.colliders.resize(count);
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

void BodyLayer::set_kinematic(Index body, bool kinematic) {
  assert(kinematic != is_kinematic(body));
  const Index joint = topology_.bodies[body].joint;
  if (kinematic) {
    drives_.lock(joint);
  }
  joint_poses_[body] = kinematic ? JointPose() : drives_.unlock(joint, parameters_);
  earlier_joint_poses_[body] = joint_poses_[body];
}

bool BodyLayer::is_kinematic(Index body) const {
  return !topology_.is_dynamic(body) || drives_.is_locked(topology_.bodies[body].joint);
}

void BodyLayer::make_solver() {
  if (!topology_.trees.empty()) {
    solver_ = std::make_unique<BodySolver>(topology_, state_.colliders.size(), solver_kind_);
  }
}

void BodyLayer::derive_parameters(const RigValues& values, const ScaledRest& rest,
                                  float step_rate) {
  parameters_.derive(topology_, values.bodies, values.constraints, rest, 1.0F / step_rate);
  drives_.derive(parameters_, rest);
  for (Index body = 0; body < topology_.body_count(); ++body) {
    const BodyParameters& own = parameters_.bodies[body];
    poser_.bindings()[body] = {own.offset, own.bone_in_body, own.apply_linear, own.apply_angular};
    Collider& collider = state_.colliders[body];
    collider.geometry = own.geometry;
    collider.inverse_mass = topology_.is_dynamic(body) ? 1.0F / own.mass : 0.0F;
    rest.colliders[body] = collider;
    rest.colliders[body].pose = own.rest;
  }
}

void BodyLayer::teleport_props(std::span<const Collider> props) {
  std::ranges::copy(props, state_.colliders.begin() + topology_.body_count());
}

void BodyLayer::shift_origin(const glm::vec3& shift) {
  for (Collider& collider : state_.colliders) {
    collider.pose.position += shift;
  }
  for (BodyContact& contact : state_.contacts) {
    contact.point.position += shift;
  }
}

void BodyLayer::aim(Index collider, const Rigid& end) {
  Collider& own = state_.colliders[collider];
  own.linear_velocity = (end.position - own.pose.position) / parameters_.step;
  own.angular_velocity =
      to_rotation_vector(end.rotation * glm::conjugate(own.pose.rotation)) / parameters_.step;
}

void BodyLayer::aim_kinematic(const LayerInput& input) {
  const std::span<const Collider> props = input.props;
  assert(topology_.body_count() + props.size() == state_.colliders.size());
  pose_as_stepped(topology_.kinematic_order, input.pose);
  for (Index body = 0; body < topology_.first_dynamic; ++body) {
    aim(body, poser_.bodies()[body]);
  }
  for (const Index index : input.near_props) {
    const Rigid& end = props[index - topology_.body_count()].pose;
    Collider& collider = state_.colliders[index];
    collider.geometry = props[index - topology_.body_count()].geometry;
    if (collider.geometry.type == ShapeType::plane) {
      // A plane's origin may be moved along it in long strides, which is no motion.
      const glm::vec3 stride =
          glm::conjugate(end.rotation) * (end.position - collider.pose.position);
      collider.pose.position += end.rotation * whole_plane_strides(stride);
    }
    aim(index, end);
  }
}

void BodyLayer::land_kinematic(const LayerInput& input) {
  for (Index body = 0; body < topology_.first_dynamic; ++body) {
    state_.colliders[body].pose = poser_.bodies()[body];
  }
  for (const Index prop : input.near_props) {
    state_.colliders[prop].pose = input.props[prop - topology_.body_count()].pose;
  }
}

void BodyLayer::solve(const LayerInput& input, const Flow& flow,
                      std::span<const Impulse> impulses) {
  aim_kinematic(input);
  drives_.follow(input.pose.locals, parameters_);
  if (solver_) {
    solver_->step(parameters_,
                  {input.gravity, input.world_axes, impulses, &flow, input.near_props,
                   input.prop_filter, input.grabs},
                  state_);
  }
  land_kinematic(input);
  earlier_joint_poses_.swap(joint_poses_);
  read_joint_poses(topology_, parameters_, state_, input.pose.root.rigid(), joint_poses_);
}

void BodyLayer::step(const LayerInput& input, Counters& counters) {
  solve(input, *input.flow, input.impulses);
  std::ranges::fill(input.impulses, Impulse{});
  recover_diverged(input.pose, counters);
}

void BodyLayer::hold(const LayerInput& input) {
  aim_kinematic(input);
  land_kinematic(input);
  earlier_joint_poses_ = joint_poses_;
  state_.contacts.clear();
  std::ranges::fill(input.impulses, Impulse{});
}

Hold BodyLayer::find_hold(Index part, const glm::vec3& point,
                          std::span<const Collider> shown) const {
  assert(topology_.is_dynamic(part));
  const Index anchor = topology_.anchor_of(part);
  return {.in_body = inverse(shown[part].pose) * point,
          .bone = anchor == no_index ? no_index : topology_.bodies[anchor].bone};
}

bool BodyLayer::can_hold(Index part, const Hold& /*hold*/) const {
  return topology_.is_dynamic(part);
}

glm::vec3 BodyLayer::held_point(const Grab& grab) const {
  return state_.colliders[grab.part.index].pose * grab.hold.in_body;
}

void BodyLayer::kick(Index part, const RadialImpulse& impulse) {
  assert(topology_.is_dynamic(part));
  Collider& collider = state_.colliders[part];
  collider.linear_velocity += impulse.at(collider.pose.position);
}

void BodyLayer::coast(const glm::vec3& velocity) {
  for (const Index body : topology_.dynamic_bodies().indices()) {
    state_.colliders[body].linear_velocity = velocity;
    state_.colliders[body].angular_velocity = glm::vec3(0.0F);
  }
}

bool BodyLayer::moved_within(float reach) const {
  constexpr float lever = 0.2F;  // Twice a typical arm, as a quaternion holds half an angle; m.
  return std::ranges::all_of(topology_.dynamic_bodies().indices(), [&](Index body) {
    const JointPose& from = earlier_joint_poses_[body];
    const JointPose& to = joint_poses_[body];
    return glm::distance(from.position, to.position) < reach &&
           glm::length(to.rotation - from.rotation) * lever < reach;
  });
}

void BodyLayer::add_bounds(float seconds, BoundingBox& box) const {
  for (const Index body : topology_.dynamic_bodies().indices()) {
    if (const Collider& own = state_.colliders[body]; topology_.bodies[body].collides_props) {
      box.include(own.pose.position, own.geometry.reach + parameters_.bodies[body].margin +
                                         glm::length(own.linear_velocity) * seconds);
    }
  }
}

void BodyLayer::transfer(Archive& archive) {
  for (Collider& collider : state_.colliders) {
    archive(collider.pose, collider.linear_velocity, collider.angular_velocity);
  }
  archive(state_.tensions, state_.absorbed, state_.joints, earlier_joint_poses_, joint_poses_,
          placed_scales_);
  archive.list(state_.contacts, [&](BodyContact& contact) {
    archive(contact);
    archive.require(topology_.is_dynamic(contact.body) && contact.other < state_.colliders.size());
  });
  archive.require(std::ranges::is_sorted(state_.contacts, {}, &BodyContact::body));
}

}  // namespace flounce
