#include "tissue/tissue_layer.hpp"

#include <algorithm>
#include <limits>

#include "tissue/kernels.hpp"

namespace flounce {
namespace {

/// The share of the way to the hand that a held joint is pulled in each step.
constexpr float grab_strength = 0.5F;

/// How far a grab takes hold, in units of the spacing between joints.
constexpr float grab_reach = 1.6F;

struct Grab {
  Index tissue = no_index;
  simd::Slot joint;
  glm::vec3 to_joint{0.0F};  ///< From the point that was grabbed.
  glm::vec3 target{0.0F};
};

glm::vec3 position_of(const TissueState& state, simd::Slot joint) {
  return state.targets[joint.block].position.get(joint.lane) +
         state.motion[joint.block].offset.get(joint.lane);
}

/// Pulls the held joint, and less and less those around it, as a pinch takes hold of some skin.
void pull_toward_hand(const Grab& grab, TissueState& state, float seconds) {
  const JointTargets& held = state.targets[grab.joint.block];
  const glm::vec3 middle = held.position.get(grab.joint.lane);
  const glm::vec3 wanted = grab.target + grab.to_joint - middle;
  const float reach = grab_reach * state.layout->spacing * held.size[grab.joint.lane];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const auto [block, lane] = simd::slot_of(joint);
    const float away = length_squared(state.targets[block].position.get(lane) - middle);
    const float hold = std::max(1.0F - away / (reach * reach), 0.0F);
    JointMotion& motion = state.motion[block];
    const glm::vec3 velocity = (wanted - motion.offset.get(lane)) / seconds;
    motion.velocity.add(lane, (velocity - motion.velocity.get(lane)) * grab_strength * hold * hold);
  }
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

struct TissueLayer::Impl {
  std::shared_ptr<const TissueBlueprint> blueprint;
  std::vector<TissueState> states;
  std::vector<std::vector<Index>> collider_indices;  ///< For each tissue.
  std::vector<Collider> rest_colliders;
  Grab grab;
  SkinScratch scratch;
  std::vector<glm::vec3> position_offsets;
  std::vector<glm::vec3> normal_offsets;

  [[nodiscard]] TissueColliders colliders_of(std::size_t tissue, const LayerInput& input) const {
    return {input.colliders, rest_colliders, collider_indices[tissue],
            blueprint->rest_morph_weights};
  }
};

TissueLayer::TissueLayer(std::shared_ptr<const TissueBlueprint> blueprint)
    : impl_(std::make_unique<Impl>()) {
  for (const TissueLayout& layout : blueprint->tissues) {
    impl_->states.emplace_back(layout);
    impl_->collider_indices.push_back(layout.bodies);
  }
  impl_->rest_colliders.resize(blueprint->body_count);
  impl_->scratch = scratch_for(*blueprint);
  impl_->position_offsets.assign(blueprint->output_count + 1, glm::vec3(0.0F));
  impl_->normal_offsets = impl_->position_offsets;
  impl_->blueprint = std::move(blueprint);
}

TissueLayer::TissueLayer(TissueLayer&&) noexcept = default;
TissueLayer& TissueLayer::operator=(TissueLayer&&) noexcept = default;
TissueLayer::~TissueLayer() = default;

void TissueLayer::set_collider_count(std::size_t count) {
  for (std::size_t tissue = 0; tissue < impl_->states.size(); ++tissue) {
    TissueState& state = impl_->states[tissue];
    std::vector<Index>& indices = impl_->collider_indices[tissue];
    indices = state.layout->bodies;
    for (std::size_t prop = impl_->blueprint->body_count; prop < count; ++prop) {
      indices.push_back(static_cast<Index>(prop));
    }
    std::ranges::fill(state.work, JointWork{});  // Its touches may name props that are gone.
  }
}

void TissueLayer::tune(std::span<const Tissue> tissues, std::span<const BoneFrame> scaled_rest,
                       std::span<const Collider> colliders) {
  std::ranges::copy(colliders.first(impl_->rest_colliders.size()), impl_->rest_colliders.begin());
  for (std::size_t tissue = 0; tissue < impl_->states.size(); ++tissue) {
    TissueState& state = impl_->states[tissue];
    state.tune(tissues[tissue], scaled_rest);
    place_targets(*state.layout, {state.tuning.rest_bones, impl_->blueprint->rest_morph_weights},
                  state.rest_targets);
  }
}

void TissueLayer::reset(Index tissue, const LayerInput& input) {
  TissueState& state = impl_->states[tissue];
  std::ranges::fill(state.motion, JointMotion{});
  std::ranges::fill(state.work, JointWork{});
  place_targets(*state.layout, state.take_pose(input), state.targets);
  sense_joints(state);
}

void TissueLayer::carry(const LayerInput& input) {
  for (TissueState& state : impl_->states) {
    carry_joints(state, state.take_pose(input));
    sense_joints(state);
  }
}

void TissueLayer::match_velocities(const LayerInput& earlier, float seconds) {
  SkinScratch& scratch = impl_->scratch;
  for (TissueState& state : impl_->states) {
    const std::span before = std::span(scratch.targets).first(state.targets.size());
    place_targets(*state.layout, pose_tissue(*state.layout, earlier, scratch.bones), before);
    for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
      const auto [block, lane] = simd::slot_of(joint);
      const glm::vec3 move =
          state.targets[block].position.get(lane) - before[block].position.get(lane);
      state.motion[block].target_velocity.set(lane, move / seconds);
    }
  }
}

void TissueLayer::shift_origin(const glm::vec3& shift) {
  impl_->grab.target += shift;
  for (TissueState& state : impl_->states) {
    state.center += shift;
    for (JointTargets& targets : state.targets) {
      for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
        targets.position.add(lane, shift);
      }
    }
  }
}

void TissueLayer::adopt(Index tissue, const TissueLayer& other, Index other_tissue) {
  TissueState& state = impl_->states[tissue];
  const TissueState& source = other.impl_->states[other_tissue];
  if (state.layout->joint_count == source.layout->joint_count) {
    state.motion = source.motion;
    sense_joints(state);
  }
}

bool TissueLayer::step(Index tissue, const LayerInput& input, float seconds,
                       std::span<Impulse> impulses) {
  TissueState& state = impl_->states[tissue];
  if (impl_->grab.tissue == tissue) {
    pull_toward_hand(impl_->grab, state, seconds);
  }
  return step_joints(state, state.take_pose(input), impl_->colliders_of(tissue, input), seconds,
                     impulses);
}

void TissueLayer::write_output(const LayerInput& input, float share,
                               std::span<const float> weights) {
  Impl& self = *impl_;
  if (self.blueprint->overlapping || std::ranges::count(weights, 0.0F) > 0) {
    std::ranges::fill(self.position_offsets, glm::vec3(0.0F));
    std::ranges::fill(self.normal_offsets, glm::vec3(0.0F));
  }
  for (std::size_t tissue = 0; tissue < self.states.size(); ++tissue) {
    if (weights[tissue] == 0.0F) {
      continue;
    }
    const SkinOutput output{self.position_offsets, self.normal_offsets, share, weights[tissue],
                            self.blueprint->overlapping};
    const TissueState& state = self.states[tissue];
    write_skin(state, pose_tissue(*state.layout, input, self.scratch.bones),
               self.colliders_of(tissue, input), self.scratch, output);
  }
}

VertexOffsets TissueLayer::vertex_offsets(Index mesh) const {
  const auto [first, count] = impl_->blueprint->outputs[mesh];
  return {std::span(impl_->position_offsets).subspan(first, count),
          std::span(impl_->normal_offsets).subspan(first, count)};
}

void TissueLayer::grab(Index tissue, const glm::vec3& point) {
  const TissueState& state = impl_->states[tissue];
  float nearest = std::numeric_limits<float>::infinity();
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const glm::vec3 to_joint = position_of(state, simd::slot_of(joint)) - point;
    if (length_squared(to_joint) < nearest) {
      nearest = length_squared(to_joint);
      impl_->grab = {tissue, simd::slot_of(joint), to_joint, point};
    }
  }
}

void TissueLayer::drag(const glm::vec3& target) { impl_->grab.target = target; }

void TissueLayer::release() { impl_->grab = {}; }

void TissueLayer::kick(Index tissue, const Gust& gust) {
  TissueState& state = impl_->states[tissue];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const simd::Slot slot = simd::slot_of(joint);
    state.motion[slot.block].velocity.add(slot.lane, gust.at(position_of(state, slot)));
  }
}

bool TissueLayer::moved_within(float reach) const {
  for (const TissueState& state : impl_->states) {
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

void TissueLayer::transfer(Archive& archive) {
  for (TissueState& state : impl_->states) {
    archive(state.bones, state.center, state.targets, state.motion, state.senses, state.work,
            state.target_table, state.offset_table);
    for (const JointWork& work : state.work) {
      archive.require(simd::holds_indices(work.touch_collider));
    }
  }
  Grab& grab = impl_->grab;
  archive(grab.tissue, grab.joint, grab.to_joint, grab.target);
  archive.require(grab.tissue == no_index ||
                  (grab.tissue < impl_->states.size() && grab.joint.lane < simd::block_size &&
                   grab.joint.block < impl_->states[grab.tissue].motion.size()));
}

void TissueLayer::read_joints(Index tissue, std::vector<SoftJointState>& joints) const {
  const TissueState& state = impl_->states[tissue];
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

void TissueLayer::read_touches(Index tissue, std::vector<Touch>& touches) const {
  const TissueState& state = impl_->states[tissue];
  for (std::size_t joint = 0; joint < state.layout->joint_count; ++joint) {
    const auto [block, lane] = simd::slot_of(joint);
    const JointWork& work = state.work[block];
    if (work.touch_impulse[lane] > 0.0F) {
      const ParameterBlock& live = state.senses[block].live;
      const JointTargets& target = state.targets[block];
      const float radius = live[parameter::radius][lane] * target.size[lane];
      const float sunk = radius + live[parameter::depth][lane] * target.size[lane];
      const glm::vec3 centre = position_of(state, {block, lane}) - target.normal.get(lane) * sunk;
      const glm::vec3 normal = work.touch_normal.get(lane);
      touches.push_back({centre - normal * radius, normal, work.touch_depth[lane],
                         work.touch_impulse[lane], static_cast<Index>(work.touch_collider[lane])});
    }
  }
}

}  // namespace flounce
