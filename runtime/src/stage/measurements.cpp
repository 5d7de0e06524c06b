#include "flounce/measurements.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace flounce {
namespace {

bool locks_translation(const Constraint& constraint) {
  const AxisSettings& linear = constraint.linear;
  return constraint.type == ConstraintType::cone_twist ||
         (constraint.type == ConstraintType::six_dof && linear.lower == glm::vec3(0.0F) &&
          linear.upper == glm::vec3(0.0F));
}

/// A value that is not a number, as from a bone of scale 0, is passed over.
void keep_most(double& most, double value) { most = value > most ? value : most; }

/// Where a body's centre is in its character's model space.
glm::vec3 center_in_model(const Character& character, const FrameInput& input, Index body) {
  return glm::inverse(to_matrix(input.root, character.scale())) *
         glm::dvec4(character.body_state(body).transform.position, 1.0);
}

/// Where a part is in a tally, or no_index for one that is not measured.
std::size_t slot_of(Part part, const Blueprint& blueprint) {
  switch (part.kind) {
    case PartKind::body:
      return part.index;
    case PartKind::strand:
      return blueprint.bodies().size() + part.index;
    case PartKind::tissue:
      return blueprint.bodies().size() + blueprint.strands().size() + part.index;
    case PartKind::cloth:
      return slot_of({PartKind::tissue, part.index}, blueprint) + blueprint.tissues().size();
    default:
      return no_index;
  }
}

}  // namespace

Meter::Meter(const Stage& stage) : stage_(&stage) {
  for (Index i = 0; i < stage.characters().size(); ++i) {
    if (stage.role_of(i) < tallies_.size()) {
      continue;  // A further copy.
    }
    const Character& character = stage.characters()[i];
    const Blueprint& blueprint = character.blueprint();
    Tally& tally = tallies_.emplace_back();
    pose_bones(i);
    for (Index body = 0; body < blueprint.bodies().size(); ++body) {
      const Index bone = blueprint.bone_of(body);
      const glm::vec4 center(center_in_model(character, stage.input(i), body), 1.0F);
      tally.centers.emplace_back(bone != no_index ? glm::inverse(shown_[bone]) * center : center);
      tally.parts.push_back({blueprint.bodies()[body].name, PartKind::body});
    }
    for (const Strand& strand : blueprint.strands()) {
      tally.parts.push_back({strand.name, PartKind::strand});
    }
    for (const Tissue& tissue : blueprint.tissues()) {
      tally.parts.push_back({tissue.name, PartKind::tissue});
    }
    for (const Cloth& cloth : blueprint.cloths()) {
      tally.parts.push_back({cloth.name, PartKind::cloth});
    }
    tally.last_contact_frames.resize(tally.parts.size());
  }
}

void Meter::pose_bones(Index character) {
  const Model& model = stage_->characters()[character].blueprint().model();
  const std::span<const Transform> pose = stage_->characters()[character].pose();
  const std::span<const Transform> animation = stage_->input(character).pose;
  animated_pose_.assign(animation.begin(), animation.end());
  for (std::size_t bone = 0; bone < pose.size(); ++bone) {
    animated_pose_[bone].scale = pose[bone].scale;  // Bone scales are no doing of the physics.
  }
  animated_.resize(pose.size());
  shown_.resize(pose.size());
  model_matrices(model, animated_pose_, animated_);
  model_matrices(model, pose, shown_);
}

void Meter::observe() {
  ++frames_;
  cost_sum_ += stage_->update_cost();
  keep_most(worst_cost_, stage_->update_cost());
  for (Index i = 0; i < stage_->characters().size(); ++i) {
    Tally& tally = tallies_[stage_->role_of(i)];
    observe_travel(i, tally);
    observe_contacts(stage_->characters()[i], tally);
    observe_gaps(stage_->characters()[i], tally);
  }
}

void Meter::observe_travel(Index character, Tally& tally) {
  const Character& running = stage_->characters()[character];
  const Blueprint& blueprint = running.blueprint();
  const std::size_t body_count = blueprint.bodies().size();
  pose_bones(character);
  for (Index body = 0; body < body_count; ++body) {
    const Index bone = blueprint.bone_of(body);
    const glm::vec3& center = tally.centers[body];
    const glm::vec3 moved =
        bone != no_index ? glm::vec3((shown_[bone] - animated_[bone]) * glm::vec4(center, 1.0F))
                         : center_in_model(running, stage_->input(character), body) - center;
    keep_most(tally.parts[body].travel, glm::length(moved * running.scale()));
  }
  const glm::dmat4 to_model =
      glm::inverse(to_matrix(stage_->input(character).root, running.scale()));
  for (Index strand = 0; strand < blueprint.strands().size(); ++strand) {
    running.strand_joints(strand, strand_joints_);
    for (const StrandJointState& joint : strand_joints_) {
      const glm::vec4 tip = to_model * glm::dvec4(joint.tip, 1.0);
      const glm::vec3 moved =
          tip - animated_[joint.bone] * (glm::inverse(shown_[joint.bone]) * tip);
      keep_most(tally.parts[slot_of({PartKind::strand, strand}, blueprint)].travel,
                glm::length(moved * running.scale()));
    }
  }
  for (Index tissue = 0; tissue < blueprint.tissues().size(); ++tissue) {
    running.soft_joints(tissue, joints_);
    for (const SoftJointState& joint : joints_) {
      keep_most(tally.parts[slot_of({PartKind::tissue, tissue}, blueprint)].travel,
                glm::distance(joint.position, joint.target));
    }
  }
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    running.cloth_targets(cloth, cloth_targets_);
    const std::span<const glm::vec3> positions = running.cloth_vertices(cloth).positions;
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
      keep_most(tally.parts[slot_of({PartKind::cloth, cloth}, blueprint)].travel,
                glm::length((positions[vertex] - cloth_targets_[vertex]) * running.scale()));
    }
  }
}

void Meter::observe_contacts(const Character& character, Tally& tally) {
  character.contacts(contacts_);
  for (const Contact& contact : contacts_) {
    // Nothing was meant to give way to a kinematic body's overlap, so its depth is no error.
    const bool is_sensed =
        contact.part.kind == PartKind::body && character.body(contact.part.index).mass == 0.0F;
    for (const Part part : {contact.part, contact.other}) {
      const std::size_t slot = slot_of(part, character.blueprint());
      if (slot == no_index) {
        continue;
      }
      tally.parts[slot].contact_frames += tally.last_contact_frames[slot] != frames_ ? 1 : 0;
      tally.last_contact_frames[slot] = frames_;
      keep_most(tally.parts[slot].deepest_contact, is_sensed ? 0.0F : contact.depth);
    }
  }
}

void Meter::observe_gaps(const Character& character, Tally& tally) {
  for (Index joint = 0; joint < character.blueprint().constraints().size(); ++joint) {
    if (locks_translation(character.constraint(joint))) {
      const ConstraintState state = character.constraint_state(joint);
      const double gap = glm::distance(state.frame_a.position, state.frame_b.position);
      tally.gap_sum += gap;
      if (tally.gap_count++ == 0 || gap > tally.worst_gap) {
        tally.worst_gap = gap;
        tally.worst_joint = joint;
      }
    }
  }
}

Measurements Meter::result() const {
  const auto mean = [](double sum, std::uint64_t count) {
    return count > 0 ? sum / static_cast<double>(count) : 0.0;
  };
  Measurements result{frames_, mean(cost_sum_, frames_), worst_cost_};
  for (Index role = 0; role < tallies_.size(); ++role) {
    const Tally& tally = tallies_[role];
    const Blueprint& blueprint = stage_->scene().roles[role].avatar->blueprint;
    RoleMeasurements& measured = result.roles.emplace_back();
    for (std::size_t slot = 0; slot < tally.parts.size(); ++slot) {
      if (slot >= blueprint.bodies().size() || blueprint.bodies()[slot].mass > 0.0F) {
        measured.parts.push_back(tally.parts[slot]);
      }
    }
    measured.mean_joint_gap = mean(tally.gap_sum, tally.gap_count);
    measured.worst_joint_gap = tally.worst_gap;
    if (tally.worst_joint != no_index) {
      measured.worst_joint = blueprint.constraints()[tally.worst_joint].name;
    }
  }
  for (Index i = 0; i < stage_->characters().size(); ++i) {
    const Character& character = stage_->characters()[i];
    const Counters& counters = character.counters();
    RoleMeasurements& measured = result.roles[stage_->role_of(i)];
    measured.steps += counters.steps;
    measured.capped_updates += counters.capped_updates;
    measured.teleports += counters.teleports;
    measured.recoveries += counters.recoveries;
    if (counters.recoveries > 0) {
      measured.last_recovered = character.name_of(counters.last_recovered);
    }
  }
  return result;
}

}  // namespace flounce
