#include "tissue/tissue_layer.hpp"

#include <algorithm>
#include <ranges>

namespace flounce {
namespace {

/// The fraction of the way to the hand that a held joint is pulled in each step.
constexpr float grab_strength = 0.5F;

/// How far a grab takes hold, in units of the spacing between joints.
constexpr float grab_reach = 1.6F;

glm::vec3 position_of(const TissueState& state, simd::Slot joint) {
  return state.targets[joint.block].position.get(joint.lane) +
         state.motion[joint.block].offset.get(joint.lane);
}

/// Big enough for each of the tissues in turn.
SkinScratch scratch_for(const TissueBlueprint& blueprint) {
  std::size_t bones = 0;
  std::size_t joints = 0;
  std::size_t vertices = 0;
  for (const TissueLayout& layout : blueprint.tissues) {
    bones = std::max(bones, layout.bones.size());
    joints = std::max(joints, layout.joints.size());
    vertices = std::max(vertices, layout.vertices.size());
  }
  SkinScratch scratch;
  scratch.bones.resize(bones);
  scratch.targets.resize(joints);
  scratch.joints.resize(joints * simd::block_size);
  scratch.gaps.resize(joints);
  scratch.offsets.resize(vertices);
  scratch.longest_offsets.resize(vertices);
  scratch.offset_table.resize(vertices * simd::block_size + 1);
  return scratch;
}

}  // namespace

TissueLayer::TissueLayer(const TissueBlueprint& blueprint)
    : Layer(PartKind::tissue),
      blueprint_(blueprint),
      rest_colliders_(blueprint.body_count),
      scratch_(scratch_for(blueprint)),
      position_offsets_(blueprint.output_count + 1, glm::vec3(0.0F)),
      normal_offsets_(position_offsets_) {
  for (const TissueLayout& layout : blueprint.tissues) {
    states_.emplace_back(layout);
    collider_indices_.push_back(layout.bodies);
  }
  for (const auto& [first, count, soft_vertices] :
       blueprint.tissues.empty() ? std::span<const OutputRange>() : blueprint.outputs) {
    mesh_offsets_.push_back({std::span(position_offsets_).subspan(first, count),
                             std::span(normal_offsets_).subspan(first, count)});
  }
}

TissueColliders TissueLayer::colliders_of(std::size_t tissue, const LayerInput& input) {
  std::vector<Index>& indices = collider_indices_[tissue];
  indices.resize(states_[tissue].layout->bodies.size());
  input.add_props_met_by({kind(), static_cast<Index>(tissue)}, indices);
  return {input.colliders, rest_colliders_, indices, blueprint_.rest_morph_weights};
}

void TissueLayer::set_collider_count(std::size_t count) {
  for (std::size_t tissue = 0; tissue < states_.size(); ++tissue) {
    TissueState& state = states_[tissue];
    collider_indices_[tissue].reserve(count);
    std::ranges::fill(state.work, JointWork{});  // Its contacts may name props that are gone.
  }
}

void TissueLayer::derive_parameters(const RigValues& values, const ScaledRest& rest,
                                    float /*step_rate*/) {
  std::ranges::copy(rest.colliders, rest_colliders_.begin());
  for (std::size_t tissue = 0; tissue < states_.size(); ++tissue) {
    TissueState& state = states_[tissue];
    state.derive(values.tissues[tissue], rest.scaled);
    place_targets(*state.layout, {state.parameters.rest_bones, blueprint_.rest_morph_weights},
                  state.rest_targets);
  }
}

void TissueLayer::put_at_rest(TissueState& state, const LayerInput& input) {
  std::ranges::fill(state.motion, JointMotion{});
  std::ranges::fill(state.work, JointWork{});
  place_targets(*state.layout, state.take_pose(input), state.targets);
  sense_joints(state);
}

void TissueLayer::reset(const LayerInput& input) {
  for (TissueState& state : states_) {
    put_at_rest(state, input);
  }
}

void TissueLayer::recover(Index tissue, const LayerInput& input, Counters& counters) {
  put_at_rest(states_[tissue], input);
  std::ranges::fill(input.impulses, Impulse{});  // The bodies that it touched must not diverge too.
  count_recovery(tissue, counters);
}

void TissueLayer::recover(const InputFaults& faults, const LayerInput& input, Counters& counters) {
  const auto is_reached = [&](const BoundBone& bone) { return faults.reach(bone.bone); };
  for (Index tissue = 0; tissue < states_.size(); ++tissue) {
    if (std::ranges::any_of(states_[tissue].layout->bones, is_reached)) {
      recover(tissue, input, counters);
    }
  }
}

void TissueLayer::teleport(const LayerInput& input) {
  for (TissueState& state : states_) {
    teleport_joints(state, state.take_pose(input));
    sense_joints(state);
  }
}

void TissueLayer::match_velocities(const LayerInput& earlier) {
  for (TissueState& state : states_) {
    const std::span before = std::span(scratch_.targets).first(state.targets.size());
    place_targets(*state.layout, pose_tissue(*state.layout, earlier, scratch_.bones), before);
    for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
      const auto [block, lane] = simd::slot_of(joint);
      const glm::vec3 move =
          state.targets[block].position.get(lane) - before[block].position.get(lane);
      state.motion[block].target_velocity.set(lane, move / earlier.step);
    }
  }
}

void TissueLayer::shift_origin(const glm::vec3& shift) {
  for (TissueState& state : states_) {
    state.center += shift;
    for (JointTargets& targets : state.targets) {
      for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
        targets.position.add(lane, shift);
      }
    }
  }
}

void TissueLayer::adopt(const Layer& layer, const Namesakes& namesakes,
                        const LayerInput& /*input*/) {
  const auto& other = static_cast<const TissueLayer&>(layer);
  for (Index tissue = 0; tissue < states_.size(); ++tissue) {
    TissueState& state = states_[tissue];
    const Index source = namesakes.parts[tissue];
    if (source != no_index &&
        state.layout->joint_count == other.states_[source].layout->joint_count) {
      state.motion = other.states_[source].motion;
      sense_joints(state);
    }
  }
}

/// Pulls the held joint, and less and less those around it, as a pinch takes hold of some skin.
void TissueLayer::pull_held(const Grab& grab, float step) {
  TissueState& state = states_[grab.part.index];
  const simd::Slot held = simd::slot_of(grab.hold.point);
  const glm::vec3 middle = state.targets[held.block].position.get(held.lane);
  const glm::vec3 wanted =
      grab.target - middle - state.motion[held.block].target_velocity.get(held.lane) * step;
  const float reach =
      grab_reach * state.layout->spacing * state.targets[held.block].size[held.lane];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const auto [block, lane] = simd::slot_of(joint);
    const float away = length_squared(state.targets[block].position.get(lane) - middle);
    const float hold = std::max(1.0F - away / (reach * reach), 0.0F);
    JointMotion& motion = state.motion[block];
    const glm::vec3 velocity = (wanted - motion.offset.get(lane)) / step;
    motion.velocity.add(lane, (velocity - motion.velocity.get(lane)) * grab_strength * hold * hold);
  }
}

void TissueLayer::step(const LayerInput& input, Counters& counters) {
  for (const Grab& grab : input.grabs) {
    if (grab.part.kind == kind()) {
      pull_held(grab, input.step);
    }
  }
  for (Index tissue = 0; tissue < states_.size(); ++tissue) {
    TissueState& state = states_[tissue];
    if (!step_joints(state, state.take_pose(input), colliders_of(tissue, input), input.step,
                     input.impulses)) {
      recover(tissue, input, counters);
    }
  }
}

void TissueLayer::write_vertices(const LayerInput& input, float t, std::span<const float> weights) {
  if (blueprint_.overlapping || std::ranges::count(weights, 0.0F) > 0) {
    std::ranges::fill(position_offsets_, glm::vec3(0.0F));
    std::ranges::fill(normal_offsets_, glm::vec3(0.0F));
  }
  for (std::size_t tissue = 0; tissue < states_.size(); ++tissue) {
    if (weights[tissue] == 0.0F) {
      continue;
    }
    const SkinOutput output{position_offsets_, normal_offsets_, t, weights[tissue],
                            blueprint_.overlapping};
    const TissueState& state = states_[tissue];
    write_skin(state, pose_tissue(*state.layout, input, scratch_.bones),
               colliders_of(tissue, input), scratch_, output);
  }
}

VertexOffsets TissueLayer::vertex_offsets(Index mesh) const {
  return mesh < mesh_offsets_.size() ? mesh_offsets_[mesh] : VertexOffsets{};
}

Hold TissueLayer::find_hold(Index part, const glm::vec3& point,
                            std::span<const Collider> /*shown*/) const {
  const TissueState& state = states_[part];
  const TissueLayout& layout = *state.layout;
  const auto offset_of = [&](Index joint) {
    return position_of(state, simd::slot_of(joint)) - point;
  };
  const Index nearest =
      std::ranges::min(std::views::iota(Index{0}, static_cast<Index>(layout.joint_count)), {},
                       [&](Index joint) { return length_squared(offset_of(joint)); });
  const Index carrier = std::ranges::max(layout.center, {}, &CenterTerm::weight).bone;
  return {.point = nearest, .offset = offset_of(nearest), .bone = layout.bones[carrier].bone};
}

bool TissueLayer::can_hold(Index part, const Hold& hold) const {
  return hold.point < states_[part].layout->joint_count;
}

glm::vec3 TissueLayer::held_point(const Grab& grab) const {
  return position_of(states_[grab.part.index], simd::slot_of(grab.hold.point));
}

void TissueLayer::kick(Index part, const RadialImpulse& impulse) {
  TissueState& state = states_[part];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const simd::Slot slot = simd::slot_of(joint);
    state.motion[slot.block].velocity.add(slot.lane, impulse.at(position_of(state, slot)));
  }
}

bool TissueLayer::moved_within(float reach) const {
  for (const TissueState& state : states_) {
    for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
      const auto [block, lane] = simd::slot_of(joint);
      const JointMotion& motion = state.motion[block];
      if (!(length_squared(motion.offset.get(lane) - state.work[block].start.get(lane)) <
            reach * reach)) {
        return false;
      }
    }
  }
  return true;
}

void TissueLayer::add_bounds(float seconds, BoundingBox& box) const {
  for (const TissueState& state : states_) {
    const float travel = glm::length(state.motion.front().target_velocity.get(0)) * seconds;
    for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
      const simd::Slot slot = simd::slot_of(joint);
      const float spacing = state.layout->spacing * state.targets[slot.block].size[slot.lane];
      box.include(position_of(state, slot), 2.0F * spacing + travel);
    }
  }
}

void TissueLayer::transfer(Archive& archive) {
  for (TissueState& state : states_) {
    archive(state.bones, state.center, state.targets, state.motion, state.senses, state.work,
            state.target_table, state.offset_table);
    for (const JointWork& work : state.work) {
      archive.require(simd::holds_indices(work.contact_collider));
    }
  }
}

void TissueLayer::read_joints(Index tissue, std::vector<SoftJointState>& joints) const {
  const TissueState& state = states_[tissue];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const auto [block, lane] = simd::slot_of(joint);
    const JointSenses& senses = state.senses[block];
    const glm::dvec3 target = state.targets[block].position.get(lane);
    joints.push_back({.position = target + glm::dvec3(state.motion[block].offset.get(lane)),
                      .target = target,
                      .rim = state.layout->joints[block].rim[lane],
                      .depth = senses.depth[lane],
                      .distortion = senses.distortion[lane],
                      .spring = senses.live[parameter::spring][lane],
                      .damper = senses.live[parameter::damper][lane],
                      .mass = senses.live[parameter::mass][lane],
                      .distance_limit = senses.live[parameter::limit][lane],
                      .pressure_multiplier = senses.live[parameter::pressure][lane],
                      .collider_radius = senses.live[parameter::radius][lane],
                      .collider_depth = senses.live[parameter::depth][lane],
                      .collider_friction = senses.live[parameter::friction][lane]});
  }
}

void TissueLayer::read_contacts(Index part, std::span<const MovingShape> /*shapes*/,
                                std::vector<ContactReport>& contacts) const {
  const TissueState& state = states_[part];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const auto [block, lane] = simd::slot_of(joint);
    const JointWork& work = state.work[block];
    if (work.contact_impulse[lane] > 0.0F) {
      const ParameterBlock& live = state.senses[block].live;
      const JointTargets& target = state.targets[block];
      const float radius = live[parameter::radius][lane] * target.size[lane];
      const float sunk = radius + live[parameter::depth][lane] * target.size[lane];
      const glm::vec3 centre = position_of(state, {block, lane}) - target.normal.get(lane) * sunk;
      const glm::vec3 normal = work.contact_normal.get(lane);
      contacts.push_back({centre - normal * radius, normal, work.contact_depth[lane],
                          work.contact_impulse[lane],
                          static_cast<Index>(work.contact_collider[lane])});
    }
  }
}

}  // namespace flounce
