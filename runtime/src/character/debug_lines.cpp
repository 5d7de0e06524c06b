#include "character/character_impl.hpp"
#include "character/debug_draw.hpp"

namespace flounce {
namespace {

void draw_bones(const Model& model, std::span<const BoneFrame> frames, DebugDraw& draw) {
  draw.select(LineKind::bone, {});
  for (std::size_t bone = 0; bone < frames.size(); ++bone) {
    if (const Index parent = model.bones[bone].parent; parent != no_index) {
      draw.line(frames[parent].position, frames[bone].position);
    }
  }
}

void draw_strands(const Layers& layers, std::span<const BoneFrame> frames, DebugDraw& draw) {
  const std::vector<StrandJoint>& joints = layers.blueprint().data().strands.joints;
  const auto tip_of = [&](const StrandJoint& joint) {
    return layers.strands().tip_on(joint, frames[joint.bone]);
  };
  for (const StrandJoint& joint : joints) {
    if (!joint.swings) {
      continue;
    }
    const glm::vec3 head = frames[joint.bone].position;
    const glm::vec3 tip = tip_of(joint);
    draw.select(LineKind::strand, {PartKind::strand, joint.strand});
    draw.line(head, tip);
    draw.ring({tip, lay_y_along(tip - head)}, layers.strands().radius_of(joint));
    if (joint.linked[1] != no_index) {
      draw.select(LineKind::strand_link, {PartKind::strand, joint.strand});
      draw.line(tip, tip_of(joints[joint.linked[1]]));
    }
  }
}

void draw_bodies(const Layers& layers, const InputSample& shown, DebugDraw& draw) {
  const BodyTopology& topology = layers.blueprint().data().topology;
  for (Index index = 0; index < layers.collider_count(); ++index) {
    const Collider collider = layers.shown_collider(index, shown);
    draw.select(layers.kind_of(index), layers.part_of(index));
    draw.shape(collider.geometry, collider.pose);
  }
  for (Index joint = 0; joint < topology.joints.size(); ++joint) {
    draw.select(LineKind::constraint, {PartKind::constraint, joint});
    draw.joint(layers.bodies().parameters().joints[joint],
               layers.shown_body(topology.joints[joint].a).pose,
               layers.shown_body(topology.joints[joint].b).pose);
  }
}

}  // namespace

void Character::debug_lines(std::vector<DebugLine>& lines) const {
  const Layers& layers = *impl_->layers;
  const InputSample& shown = impl_->clock.shown();
  const Space space = layers.space(shown);
  lines.clear();
  DebugDraw draw(space, lines);
  const std::span<const BoneFrame> frames = impl_->shown_frames();
  draw_bones(blueprint().model(), frames, draw);
  draw_strands(layers, frames, draw);
  draw_bodies(layers, shown, draw);

  std::vector<SoftJointState> joints;
  for (Index tissue = 0; tissue < blueprint().tissues().size(); ++tissue) {
    joints.clear();
    layers.tissues().read_joints(tissue, joints);
    draw.select(LineKind::soft_joint, {PartKind::tissue, tissue});
    for (const SoftJointState& joint : joints) {
      draw.line(joint.target, joint.position);
      draw.shape({.type = ShapeType::box, .extents = glm::vec3(joint.collider_radius / 8.0F)},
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
