// The state of bodies, tissue and cloth, as a host reads it.
#include <cassert>

#include "character/character_impl.hpp"

namespace flounce {

BodyState Character::body_state(Index body) const {
  assert(body < blueprint().bodies().size());
  const Layers& layers = *impl_->layers;
  const Space space = layers.space(impl_->clock.stepped());
  const Collider& collider = layers.bodies().state().colliders[body];
  const auto pace = static_cast<float>(layers.pace());
  const auto size = static_cast<float>(layers.sizing().size);
  return {space.to_world(collider.pose),
          space.direction_to_world(collider.linear_velocity) * (size * pace),
          space.spin_to_world(collider.angular_velocity) * pace};
}

ConstraintState Character::constraint_state(Index constraint) const {
  assert(constraint < blueprint().constraints().size());
  const Layers& layers = *impl_->layers;
  const Space space = layers.space(impl_->clock.stepped());
  const auto [a, b] = layers.blueprint().data().topology.joints[constraint];
  const JointParameters& joint = layers.bodies().parameters().joints[constraint];
  const std::vector<Collider>& colliders = layers.bodies().state().colliders;
  return {space.to_world(colliders[a].pose * joint.frame_a),
          space.to_world(colliders[b].pose * joint.frame_b)};
}

void Character::soft_joints(Index tissue, std::vector<SoftJointState>& joints) const {
  assert(tissue < blueprint().tissues().size());
  const Space space = impl_->layers->space(impl_->clock.stepped());
  joints.clear();
  impl_->layers->tissues().read_joints(tissue, joints);
  for (SoftJointState& joint : joints) {
    joint.position = space.to_world(joint.position);
    joint.target = space.to_world(joint.target);
  }
}

void Character::cloth_targets(Index cloth, std::vector<glm::vec3>& targets) const {
  assert(cloth < blueprint().cloths().size());
  const std::vector<BoneFrame> frames = frames_of(blueprint().model(), pose(), {});
  impl_->layers->cloths().read_targets(
      cloth, {.bones = frames, .morph_weights = impl_->clock.shown().morph_weights}, targets);
}

const Counters& Character::counters() const { return impl_->clock.counters(); }

const Timings& Character::timings() const { return impl_->layers->timings(); }

std::string_view Character::name_of(Part part) const { return impl_->layers->name_of(part); }

}  // namespace flounce
