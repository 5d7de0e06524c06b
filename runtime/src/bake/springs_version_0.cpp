// Writes VRM 0.x's `secondaryAnimation`, in which a root swings with every bone below it, and each
// bone points at its first child.
#include "assets/vrm/vrm_springs.hpp"
#include "bake/spring_source.hpp"

namespace flounce {
namespace {

GltfJson in_unity_axes(const glm::vec3& v) {
  return {{"x", widen(v.x)}, {"y", widen(v.y)}, {"z", widen(0.0F - v.z)}};
}

/// Whether VRM 0.x puts the same tip past this leaf by itself.
bool has_usual_tip(const StrandJoint& joint, const SpringSource& source, FigureFile& file) {
  const std::vector<BoneFrame>& rest = source.blueprint().data().rest;
  const Index parent = source.blueprint().model().bones[joint.bone].parent;
  if (parent == no_index || !list_in(file.node(source.node_of(joint.bone)), "children").empty()) {
    return false;
  }
  const glm::vec3& head = rest[joint.bone].position;
  const glm::vec3 tip = head + direction_or(head - rest[parent].position, {}) * leaf_tip_length;
  return glm::distance(tip, joint.end) < 1e-4F;
}

void point_at_tip(const StrandJoint& joint, SpringSource& source, FigureFile& file) {
  if (has_usual_tip(joint, source, file)) {
    return;
  }
  const std::size_t tip =
      source.is_child(joint.tip, joint.bone) ? source.node_of(joint.tip) : source.add_tip(joint);
  GltfJson& children = file.node(source.node_of(joint.bone))["children"];
  const auto place = std::find(children.begin(), children.end(), tip);
  std::rotate(children.begin(), place, place + 1);
}

/// All that a group holds but its name and its roots.
GltfJson settings_of(const StrandJoint& joint, const SpringSource& source) {
  const SpringValues values = source.values_of(joint);
  const std::optional<std::size_t> center = source.center_of(joint);
  return {{"stiffiness", widen(values.stiffness)},
          {"dragForce", widen(values.drag)},
          {"gravityPower", widen(values.gravity_power)},
          {"gravityDir", in_unity_axes(values.gravity_direction)},
          {"hitRadius", widen(values.radius)},
          {"center", center ? GltfJson(*center) : GltfJson(-1)},
          {"colliderGroups", source.runs_of(joint)}};
}

/// Whether the joint above already swings it as it should.
bool is_covered(const StrandJoint& joint, const SpringSource& source) {
  const Model& model = source.blueprint().model();
  for (Index bone = model.bones[joint.bone].parent; bone != no_index;
       bone = model.bones[bone].parent) {
    if (const StrandJoint* above = source.joint_on(bone)) {
      return above->strand == joint.strand ||
             settings_of(*above, source) == settings_of(joint, source);
    }
  }
  return false;
}

}  // namespace

GltfJson springs_of_version_0(SpringSource& source, FigureFile& file) {
  GltfJson collider_groups = GltfJson::array();
  for (const ColliderRun& run : source.runs()) {
    const Index bone = source.blueprint().bone_of(run.bodies.front());
    GltfJson& group = collider_groups.emplace_back(GltfJson{{"node", source.node_of(bone)}});
    for (const Index index : run.bodies) {
      const Body& body = source.blueprint().bodies()[index];
      group["colliders"].push_back(
          {{"offset", in_unity_axes(source.point_in(bone, body.offset.position))},
           {"radius", widen(source.radius_in(bone, body.shape.radius))}});
    }
  }
  GltfJson bone_groups = GltfJson::array();
  Index last_strand = no_index;
  for (const StrandJoint& joint : source.joints()) {
    point_at_tip(joint, source, file);
    if (is_covered(joint, source)) {
      continue;
    }
    if (std::exchange(last_strand, joint.strand) != joint.strand) {
      bone_groups.emplace_back(settings_of(joint, source))["comment"] =
          source.strand_of(joint).name;
    }
    bone_groups.back()["bones"].push_back(source.node_of(joint.bone));
  }
  return {{"boneGroups", bone_groups}, {"colliderGroups", collider_groups}};
}

}  // namespace flounce
