#include "character/character_impl.hpp"
#include "character/pen.hpp"

namespace flounce {
namespace {

void draw_bones(const Model& model, std::span<const Transform> pose, const BoneFrame& root,
                Pen& pen) {
  pen.select(LineKind::bone, {});
  std::vector<BoneFrame> frames(model.bones.size());
  for (std::size_t bone = 0; bone < frames.size(); ++bone) {
    const Index parent = model.bones[bone].parent;
    frames[bone] = (parent == no_index ? root : frames[parent]).child(pose[bone]);
    if (parent != no_index) {
      pen.line(frames[parent].position, frames[bone].position);
    }
  }
}

void draw_bodies(const Layers& layers, Pen& pen) {
  const BodyTopology& topology = layers.blueprint().data().topology;
  const std::span<const Collider> colliders = layers.shown_colliders();
  for (Index index = 0; index < colliders.size(); ++index) {
    pen.select(layers.kind_of(index), layers.part_of(index));
    pen.shape(colliders[index].geometry, colliders[index].pose);
  }
  for (Index joint = 0; joint < topology.joints.size(); ++joint) {
    pen.select(LineKind::constraint, {PartKind::constraint, joint});
    pen.joint(layers.bodies().parameters().joints[joint], colliders[topology.joints[joint].a].pose,
              colliders[topology.joints[joint].b].pose);
  }
}

}  // namespace

void Character::debug_lines(std::vector<DebugLine>& lines) const {
  const Layers& layers = *impl_->layers;
  const Moment& shown = impl_->clock.shown();
  const Space space = layers.space(shown);
  lines.clear();
  Pen pen(space, lines);
  draw_bones(blueprint().model(), pose(), frame_at(shown.root.simulated, layers.sizing().stretch),
             pen);
  draw_bodies(layers, pen);

  std::vector<SoftJointState> joints;
  for (Index tissue = 0; tissue < blueprint().tissues().size(); ++tissue) {
    joints.clear();
    layers.tissues().read_joints(tissue, joints);
    pen.select(LineKind::soft_joint, {PartKind::tissue, tissue});
    for (const SoftJointState& joint : joints) {
      pen.line(joint.target, joint.position);
      pen.shape({.type = ShapeType::box, .extents = glm::vec3(joint.collider_radius / 8.0F)},
                {joint.position});
    }
  }

  constexpr double normal_length = 0.03;  // m at scale 1.
  std::vector<Contact> touching;
  contacts(touching);
  for (const Contact& contact : touching) {
    const glm::dvec3 normal = glm::dvec3(contact.normal) * (normal_length * layers.sizing().size);
    lines.push_back({contact.position, contact.position + normal, LineKind::contact, contact.part});
  }
}

}  // namespace flounce
