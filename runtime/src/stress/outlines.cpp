#include "stress/outlines.hpp"

#include <algorithm>
#include <set>

#include "collision/geometry.hpp"
#include "compile/blueprint_data.hpp"

namespace flounce::stress {
namespace {

/// Two of a body's points lie this far off its axis, so that its turning shows too; m.
constexpr float marker_arm = 0.02F;

Rigid rigid_of(const Transform& transform) { return {transform.position, transform.rotation}; }

}  // namespace

Outlines::Outlines(const Character& character)
    : character_(&character), bones_(character.pose().size()), root_(character.root()) {
  const Blueprint& blueprint = character.blueprint();
  character.write_model_pose(bones_);
  for (Index body = 0; body < blueprint.bodies().size(); ++body) {
    add_body(body);
  }
  for (Index strand = 0; strand < blueprint.strands().size(); ++strand) {
    add_strand(strand);
  }
  for (Index tissue = 0; tissue < blueprint.tissues().size(); ++tissue) {
    add_tissue(tissue);
  }
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    add_cloth(cloth);
  }
  refresh();
  for (Outline& outline : parts_) {
    if (outline.rest_points.empty()) {
      outline.rest_points = outline.points;
    }
    outline.pinned.resize(outline.points.size());
  }
}

void Outlines::add_body(Index body) {
  const Blueprint& blueprint = character_->blueprint();
  const Body& value = blueprint.bodies()[body];
  const Index bone = blueprint.bone_of(body);
  const Rigid pose = stepped_pose(body);
  bone_offsets_.push_back(bone == no_index ? Rigid{} : inverse(rigid_of(bones_[bone])) * pose);

  const bool held = blueprint.data().topology.anchor_of(body) != no_index;
  const Geometry& geometry = blueprint.data().rest_bodies.colliders[body].geometry;
  if (value.mass > 0.0F) {
    Outline& outline = parts_.emplace_back(Outline{{PartKind::body, body}});
    outline.lines = {{0, 1}};
    outline.bones.assign(bone == no_index ? 0 : 1, bone);
    outline.loose = !held;
  }

  // One that stays in the world would be struck by the test's own motion.
  if (geometry.type == ShapeType::empty || !held || (value.mass == 0.0F && bone == no_index)) {
    return;
  }
  const bool is_bounded = geometry.type != ShapeType::plane && !geometry.inside;
  obstacles_.push_back(
      {body,
       {geometry, pose},
       pose,
       is_bounded ? half_thickness(geometry) : std::numeric_limits<float>::infinity()});
}

void Outlines::add_strand(Index strand) {
  Outline& outline = parts_.emplace_back(Outline{{PartKind::strand, strand}});
  character_->strand_joints(strand, strand_joints_);
  const Model& model = character_->blueprint().model();
  std::vector<bool> swung(model.bones.size());
  for (const StrandJointState& joint : strand_joints_) {
    swung[joint.bone] = true;
  }
  for (Index bone = 0; bone < swung.size(); ++bone) {
    const Index parent = model.bones[bone].parent;
    swung[bone] = swung[bone] || (parent != no_index && swung[parent]);
  }
  for (const StrandJointState& joint : strand_joints_) {
    const Index parent = model.bones[joint.bone].parent;
    const auto head = static_cast<Index>(outline.pinned.size());
    outline.lines.emplace_back(head, head + 1);
    outline.pinned.insert(outline.pinned.end(), {parent == no_index || !swung[parent], false});
    outline.bones.push_back(joint.bone);
  }
  const auto tip_of = [&](Index bone) {
    return 2 * (std::ranges::find(outline.bones, bone) - outline.bones.begin()) + 1;
  };
  for (const auto [first, second] : character_->blueprint().strand_links(strand)) {
    outline.links.emplace_back(tip_of(first), tip_of(second));
  }
}

void Outlines::add_tissue(Index tissue) {
  Outline& outline = parts_.emplace_back(Outline{{PartKind::tissue, tissue}});
  character_->soft_joints(tissue, soft_joints_);
  for (Index joint = 0; joint < soft_joints_.size(); ++joint) {
    outline.lines.emplace_back(2 * joint + 1);
    outline.pinned.insert(outline.pinned.end(), {true, false});
  }
}

void Outlines::add_cloth(Index cloth) {
  const ClothMesh& mesh = character_->blueprint().cloth_mesh(cloth);
  Outline& outline = parts_.emplace_back(Outline{{PartKind::cloth, cloth}});
  outline.rest_points = mesh.rest_positions;
  outline.loose = mesh.pinned.empty();
  for (Index vertex = 0; vertex < mesh.rest_positions.size(); ++vertex) {
    outline.pinned.push_back(!mesh.is_free(vertex));
  }
  // The edges that are simulated: what only rides a proxy bends with it, and cannot be tuned.
  const ClothLayout& layout = character_->blueprint().data().cloths[cloth];
  std::set<std::pair<Index, Index>> edges;
  for (const glm::uvec3& corners : layout.triangles) {
    for (int side = 0; side < 3; ++side) {
      edges.insert(std::minmax(layout.particle_vertices[corners[side]],
                               layout.particle_vertices[corners[(side + 1) % 3]]));
    }
  }
  for (const auto& [from, to] : edges) {
    if (!outline.pinned[from] || !outline.pinned[to]) {
      outline.lines.emplace_back(from, to);
    }
  }
}

glm::vec3 Outlines::in_model(const glm::dvec3& point) const {
  return glm::conjugate(root_.rotation) * glm::vec3(point - root_.position);
}

Rigid Outlines::stepped_pose(Index body) const {
  const WorldTransform pose = character_->body_state(body).transform;
  return {in_model(pose.position), glm::conjugate(root_.rotation) * pose.rotation};
}

/// The solver's own pose is that of the last step, which may lie behind what is shown.
Rigid Outlines::shown_pose(Index body) const {
  const Body& value = character_->body(body);
  const Index bone = character_->blueprint().bone_of(body);
  const bool on_bone =
      bone != no_index && (value.mass == 0.0F || (value.apply_linear && value.apply_angular));
  return on_bone ? rigid_of(bones_[bone]) * bone_offsets_[body] : stepped_pose(body);
}

void Outlines::read_points(Outline& outline) {
  const Index index = outline.part.index;
  std::vector<glm::vec3>& points = outline.points;
  points.clear();
  if (outline.part.kind == PartKind::body) {
    const Rigid pose = shown_pose(index);
    const float half =
        character_->blueprint().data().rest_bodies.colliders[index].geometry.half_height;
    points = {pose * glm::vec3(0, -half, 0), pose * glm::vec3(0, half, 0),
              pose * glm::vec3(marker_arm, 0, 0), pose * glm::vec3(0, 0, marker_arm)};
  } else if (outline.part.kind == PartKind::strand) {
    character_->strand_joints(index, strand_joints_);
    for (const StrandJointState& joint : strand_joints_) {
      points.insert(points.end(), {in_model(joint.head), in_model(joint.tip)});
    }
  } else if (outline.part.kind == PartKind::tissue) {
    character_->soft_joints(index, soft_joints_);
    for (const SoftJointState& joint : soft_joints_) {
      points.insert(points.end(), {in_model(joint.target), in_model(joint.position)});
    }
  } else {
    const std::span<const glm::vec3> positions = character_->cloth_vertices(index).positions;
    points.assign(positions.begin(), positions.end());
  }
}

void Outlines::refresh() {
  root_ = character_->root();
  character_->write_model_pose(bones_);
  for (Outline& outline : parts_) {
    read_points(outline);
  }
  for (Obstacle& obstacle : obstacles_) {
    obstacle.collider.pose = shown_pose(obstacle.body);
  }
}

}  // namespace flounce::stress
