#include <algorithm>

#include "character/character_impl.hpp"

namespace flounce {
namespace {

template <typename Value>
std::string_view name_at(std::span<const Value> values, Index index) {
  return index < values.size() ? std::string_view(values[index].name) : std::string_view();
}

}  // namespace

BodyState Character::body_state(Index body) const {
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
  const Layers& layers = *impl_->layers;
  const Space space = layers.space(impl_->clock.stepped());
  const auto [a, b] = layers.blueprint().data().topology.joints[constraint];
  const JointParameters& joint = layers.bodies().parameters().joints[constraint];
  const std::vector<Collider>& colliders = layers.bodies().state().colliders;
  return {space.to_world(colliders[a].pose * joint.frame_a),
          space.to_world(colliders[b].pose * joint.frame_b)};
}

void Character::strand_joints(Index strand, std::vector<StrandJointState>& joints) const {
  const Layers& layers = *impl_->layers;
  const StrandLayout& layout = blueprint().data().strands;
  const Space space = layers.space(impl_->clock.shown());
  const std::vector<BoneFrame> frames = impl_->shown_frames();
  joints.clear();
  for (const Index index : layout.strands[strand].joints) {
    if (const StrandJoint& joint = layout.joints[index]; joint.swings) {
      const BoneFrame& frame = frames[joint.bone];
      joints.push_back(
          {joint.bone, space.to_world(frame.position),
           space.to_world(layers.strands().tip_on(joint, frame)),
           layers.strands().radius_of(joint) * static_cast<float>(layers.sizing().size)});
    }
  }
}

void Character::soft_joints(Index tissue, std::vector<SoftJointState>& joints) const {
  const Space space = impl_->layers->space(impl_->clock.stepped());
  joints.clear();
  impl_->layers->tissues().read_joints(tissue, joints);
  for (SoftJointState& joint : joints) {
    joint.position = space.to_world(joint.position);
    joint.target = space.to_world(joint.target);
  }
}

void Character::cloth_targets(Index cloth, std::vector<glm::vec3>& targets) const {
  const std::vector<BoneFrame> frames = frames_of(blueprint().model(), pose(), {});
  impl_->layers->cloths().read_targets(
      cloth, {.bones = frames, .morph_weights = impl_->clock.shown().morph_weights}, targets);
}

void Character::contacts(std::vector<Contact>& contacts) const {
  const Layers& layers = *impl_->layers;
  const Space space = layers.space(impl_->clock.stepped());
  const auto add = [&](Part part, const Touch& touch) {
    contacts.push_back({part, layers.part_of(touch.collider), space.to_world(touch.position),
                        space.direction_to_world(touch.normal),
                        touch.depth * static_cast<float>(layers.sizing().size), touch.impulse});
  };
  contacts.clear();
  for (const BodyContact& contact : layers.bodies().state().contacts) {
    const auto [position, normal, distance] = contact.gap;
    if (layers.budget().runs(PartKind::body) && (contact.impulse > 0.0F || distance < 0.0F)) {
      add({PartKind::body, contact.body},
          {position - normal * distance, normal, std::max(-distance, 0.0F), contact.impulse,
           contact.other});
    }
  }
  std::vector<Touch> touches;
  const auto add_layer = [&](const auto& layer, PartKind kind, std::size_t count) {
    for (Index index = 0; layers.budget().runs(kind) && index < count; ++index) {
      touches.clear();
      layer.read_touches(index, touches);
      for (const Touch& touch : touches) {
        // The prop may be gone since the touch, or a snapshot may name one that never was.
        if (touch.collider < layers.shown_colliders().size()) {
          add({kind, index}, touch);
        }
      }
    }
  };
  add_layer(layers.strands(), PartKind::strand, layers.values().strands.size());
  add_layer(layers.tissues(), PartKind::tissue, layers.values().tissues.size());
  add_layer(layers.cloths(), PartKind::cloth, layers.values().cloths.size());
}

const Counters& Character::counters() const { return impl_->clock.counters(); }

const Timings& Character::timings() const { return impl_->layers->timings(); }

std::string_view Character::name_of(Part part) const {
  switch (part.kind) {
    case PartKind::body:
      return name_at(blueprint().bodies(), part.index);
    case PartKind::constraint:
      return name_at(blueprint().constraints(), part.index);
    case PartKind::strand:
      return name_at(blueprint().strands(), part.index);
    case PartKind::tissue:
      return name_at(blueprint().tissues(), part.index);
    case PartKind::cloth:
      return name_at(blueprint().cloths(), part.index);
    case PartKind::prop:
      break;
  }
  return impl_->layers->props().name_of(part.index);
}

}  // namespace flounce
