#include "strands/strand_layer.hpp"

#include <algorithm>
#include <utility>

#include "base/prefetch.hpp"
#include "strands/strand_placing.hpp"

namespace flounce {

StrandLayer::StrandLayer(const StrandLayout& layout)
    : Layer(PartKind::strand),
      layout_(layout),
      last_{std::vector<RowFrames>(layout.rows.size() + layout.bundles.size()),
            std::vector<RowMotion>(layout.rows.size()), std::vector<Base>(layout.bases.size())},
      next_bases_(last_.bases),
      ahead_(layout.rows.size()),
      strand_weights_(layout.strands.size()),
      weights_(layout.rows.size()) {
  for (const StrandLevel& level : layout.levels) {
    scratch_.work.resize(std::max(scratch_.work.size(), level.rows.size()));
  }
  scratch_.skirts.resize(layout.has_links ? layout.rows.size() : 0);
  scratch_.near.resize(layout.bundles.size());
  for (const StrandUnderlay& underlay : layout.underlays) {
    scratch_.underlays.emplace_back(underlay.panels.size());
  }
  std::ignore = StrandArena(layout);  // So that a step finds it made.
  scratch_.bones.clear(layout);
  scratch_.bones_before.clear(layout);
}

void StrandLayer::set_collider_count(std::size_t count) {
  for (std::vector<ReachedCollider>& near : scratch_.near) {
    near.reserve(count);
  }
  for (RowMotion& motion : last_.motion) {
    motion.contact_lanes = 0;
  }
}

void StrandLayer::derive_parameters(const RigValues& values, const ScaledRest& rest,
                                    float step_rate) {
  const float old_step = parameters_.step;
  Settings settings = values.settings;
  settings.step_rate = step_rate;
  parameters_.derive(layout_, values.strands, settings, rest);
  convert_moves(old_step);
}

void StrandLayer::convert_moves(float old_step) {
  if (old_step > 0.0F && old_step != parameters_.step) {
    for (const StrandJoint& joint : layout_.joints) {
      simd::Vectors& move = last_.motion[joint.slot.block].move;
      move.set(joint.slot.lane, move.get(joint.slot.lane) * (parameters_.step / old_step));
    }
  }
}

void StrandLayer::put_bases(const LayerInput& input) {
  for (std::size_t index = 0; index < layout_.bases.size(); ++index) {
    const BoneFrame& frame = input.frame_of(layout_.bases[index]);
    Base& base = last_.bases[index];
    base.linear_move += change_between(base.linear, frame.linear) * base.linear_move;
    base.linear = frame.linear;
    base.position = frame.position;
  }
}

void StrandLayer::forget_swings() {
  RowMotion still{};
  still.swing.w.fill(1.0F);
  std::ranges::fill(last_.frames, RowFrames{});
  std::ranges::fill(last_.motion, still);
}

void StrandLayer::reset(const LayerInput& input) {
  std::ranges::fill(last_.bases, Base{});
  put_bases(input);
  for (const StrandJoint& joint : layout_.joints) {
    StrandPlacer{layout_, parameters_, input.locals, last_}.rest(joint);
  }
  lead_ = 0.0F;
}

void StrandLayer::recover(Index strand, const LayerInput& input, Counters& counters) {
  for (const Index index : layout_.strands[strand].joints) {
    const StrandJoint& joint = layout_.joints[index];
    StrandPlacer{layout_, parameters_, input.locals, last_}.rest(joint);
    ahead_[joint.slot.block].swing.set(joint.slot.lane, no_rotation);
    ahead_[joint.slot.block].gain[joint.slot.lane] = 0.0F;
  }
  count_recovery(strand, counters);
}

void StrandLayer::recover(const InputFaults& faults, const LayerInput& input, Counters& counters) {
  const auto is_reached = [&](Index joint) { return faults.reach(layout_.joints[joint].bone); };
  for (Index strand = 0; strand < layout_.strands.size(); ++strand) {
    if (std::ranges::any_of(layout_.strands[strand].joints, is_reached)) {
      recover(strand, input, counters);
    }
  }
}

void StrandLayer::recover_diverged(const LayerInput& input, Counters& counters) {
  const auto has_diverged = [&](Index joint) {
    const auto [block, lane] = layout_.joints[joint].slot;
    const RowMotion& motion = last_.motion[block];
    return !std::isfinite(length_squared(motion.move.get(lane))) ||
           !is_finite(motion.swing.get(lane));
  };
  for (Index strand = 0; strand < layout_.strands.size(); ++strand) {
    if (std::ranges::any_of(layout_.strands[strand].joints, has_diverged)) {
      recover(strand, input, counters);
    }
  }
}

void StrandLayer::shift_origin(const glm::vec3& shift) {
  for (const StrandJoint& joint : layout_.joints) {
    last_.frames[joint.slot.block].position.add(joint.slot.lane, shift);
    last_.motion[joint.slot.block].tip.add(joint.slot.lane, shift);
  }
  for (Base& base : last_.bases) {
    base.position += shift;
  }
}

/// Sets what the next step ends on: the input, carried on for `remainder` of a step.
void StrandLayer::aim(const LayerInput& input, float remainder) {
  for (std::size_t index = 0; index < layout_.bases.size(); ++index) {
    const BoneFrame& frame = input.frame_of(layout_.bases[index]);
    const Base& last = last_.bases[index];
    const glm::mat3 linear = frame.linear + last.linear_move * remainder;
    const glm::vec3 position = frame.position + last.move * remainder;
    next_bases_[index] = {linear, position, linear - last.linear, position - last.position};
  }
}

StrandStep StrandLayer::step_for(const LayerInput& input, const StrandArena& arena) {
  HeldBonePlanner{layout_, parameters_, last_, next_bases_, input, held_}.plan();
  return {layout_,          parameters_,        input.locals, input.shapes,
          input.near_props, *input.prop_filter, held_,        input.world_axes,
          *input.flow,      last_.bases,        next_bases_,  last_.frames,
          last_.motion,     arena.planes,       scratch_};
}

void StrandLayer::step(const LayerInput& input, Counters& counters) {
  aim(input, 0.0F);
  const bool finite = step_strands(step_for(input, StrandArena(layout_)));
  last_.bases.swap(next_bases_);
  lead_ = 0.0F;
  if (!finite) {
    recover_diverged(input, counters);
  }
}

void StrandLayer::look_ahead(const LayerInput& input, float t) {
  aim(input, 1.0F - t);
  const StrandArena arena(layout_);
  StrandStep trial = step_for(input, arena);
  std::ranges::copy(std::exchange(trial.frames, arena.frames), arena.frames.begin());
  std::ranges::copy(std::exchange(trial.motion, arena.motion), arena.motion.begin());
  lead_ = step_strands(trial) ? t : 0.0F;
  for (std::size_t row = 0; row < ahead_.size(); ++row) {
    ahead_[row] = {trial.motion[row].swing, trial.frames[row].gain};
  }
}

float StrandLayer::shown_gain(const StrandJoint& joint) const {
  const auto [block, lane] = joint.slot;
  const float last = last_.frames[block].gain[lane];
  return lead_ > 0.0F ? std::lerp(last, ahead_[block].gain[lane], lead_) : last;
}

void StrandLayer::write_bones(const LayerInput& /*input*/, float /*t*/,
                              std::span<const float> weights, std::span<Transform> locals) {
  if (!std::ranges::equal(weights, strand_weights_)) {
    std::ranges::copy(weights, strand_weights_.begin());
    for (const StrandJoint& joint : layout_.joints) {
      weights_[joint.slot.block][joint.slot.lane] = weights[joint.strand];
    }
  }
  if (std::ranges::none_of(weights, [](float weight) { return weight > 0.0F; })) {
    return;
  }
  swing_bones(layout_, last_, ahead_, lead_, weights_, locals);
  if (std::ranges::none_of(parameters_.rows, &RowParameters::has_stretch)) {
    return;
  }
  for (const StrandJoint& joint : layout_.joints) {
    if (joint.toward != no_index) {
      const float weight = weights_[joint.slot.block][joint.slot.lane];
      locals[joint.toward].position *= 1.0F + weight * shown_gain(joint);
    }
  }
}

void StrandLayer::swing_ridden(std::span<Transform> locals) const {
  for (const Index index : layout_.ridden) {
    const StrandJoint& joint = layout_.joints[index];
    const auto [block, lane] = joint.slot;
    locals[joint.bone].rotation = last_.motion[block].swing.get(lane) * locals[joint.bone].rotation;
    if (joint.toward != no_index) {
      locals[joint.toward].position *= 1.0F + last_.frames[block].gain[lane];
    }
  }
}

Hold StrandLayer::find_hold(Index part, const glm::vec3& point,
                            std::span<const Collider> /*shown*/) const {
  constexpr float least_t = 0.25F;  // Nearer its head, a small move would whirl the bone.
  const auto hold_on = [&](Index index) {
    const StrandJoint& joint = layout_.joints[index];
    const glm::vec3 ahead = last_.motion[joint.slot.block].move.get(joint.slot.lane) * lead_;
    const glm::vec3 head = point_on_bone(last_, joint.slot, 0.0F) + ahead;
    const glm::vec3 bone = point_on_bone(last_, joint.slot, 1.0F) + ahead - head;
    const float t =
        std::clamp(glm::dot(point - head, bone) / (length_squared(bone) + 1e-20F), least_t, 1.0F);
    return Hold{.point = index,
                .t = t,
                .offset = head + bone * t - point,
                .bone = layout_.bases[joint.base]};
  };
  return hold_on(std::ranges::min(layout_.strands[part].joints, {}, [&](Index joint) {
    return std::pair(!layout_.joints[joint].swings, length_squared(hold_on(joint).offset));
  }));
}

bool StrandLayer::can_hold(Index part, const Hold& hold) const {
  return hold.point < layout_.joints.size() && layout_.joints[hold.point].strand == part;
}

glm::vec3 StrandLayer::held_point(const Grab& grab) const {
  return point_on_bone(last_, layout_.joints[grab.hold.point].slot, grab.hold.t);
}

void StrandLayer::kick(Index part, const RadialImpulse& impulse) {
  for (const Index joint : layout_.strands[part].joints) {
    const auto [block, lane] = layout_.joints[joint].slot;
    RowMotion& motion = last_.motion[block];
    motion.move.add(lane, impulse.at(motion.tip.get(lane)) * parameters_.step);
  }
}

bool StrandLayer::moved_within(float reach) const {
  return std::ranges::all_of(layout_.joints, [&](const StrandJoint& joint) {
    return length_squared(last_.motion[joint.slot.block].move.get(joint.slot.lane)) < reach * reach;
  });
}

void StrandLayer::add_bounds(float seconds, BoundingBox& box) const {
  for (std::size_t bundle = 0; bundle < layout_.bundles.size(); ++bundle) {
    const std::vector<Index>& firsts = layout_.bundles[bundle].firsts;
    const StrandJoint& first = layout_.joints[firsts.front()];
    const float travel = glm::length(last_.bases[first.base].move) * seconds / parameters_.step;
    for (std::size_t lane = 0; lane < firsts.size(); ++lane) {
      box.include(last_.frames[first.slot.block].position.get(lane),
                  parameters_.reaches[bundle][lane] + travel);
    }
  }
}

void StrandLayer::prefetch() const {
  flounce::prefetch(parameters_.rows, last_.frames, last_.motion, scratch_.work, weights_);
}

void StrandLayer::transfer(Archive& archive) {
  archive(last_.frames, last_.bases);
  for (RowMotion& motion : last_.motion) {
    archive(motion.tip, motion.move, motion.swing, motion.excess, motion.compression,
            motion.contact_lanes, motion.contact_normal, motion.contact_t, motion.contact_collider);
    archive.require(simd::holds_indices(motion.contact_collider));
  }
  float step = parameters_.step;
  archive(step, ahead_, lead_);
  convert_moves(step);
}

glm::vec3 StrandLayer::tip_on(const StrandJoint& joint, const BoneFrame& bone) const {
  const RowParameters& row = parameters_.rows[joint.slot.block];
  const glm::vec3 arm = row.arm.get(joint.slot.lane) / row.scale.get(joint.slot.lane);
  return is_finite(arm) ? bone.point(arm * (1.0F + shown_gain(joint))) : bone.position;
}

float StrandLayer::radius_of(const StrandJoint& joint) const {
  return parameters_.rows[joint.slot.block].radius[joint.slot.lane];
}

void StrandLayer::read_contacts(Index part, std::span<const MovingShape> /*shapes*/,
                                std::vector<ContactReport>& contacts) const {
  for (const Index index : layout_.strands[part].joints) {
    const StrandJoint& joint = layout_.joints[index];
    const auto [block, lane] = joint.slot;
    const RowMotion& motion = last_.motion[block];
    if ((motion.contact_lanes >> lane & 1U) != 0) {
      const glm::vec3 normal = motion.contact_normal.get(lane);
      const glm::vec3 point = glm::mix(last_.frames[block].position.get(lane), motion.tip.get(lane),
                                       motion.contact_t[lane]);
      contacts.push_back({.position = point - normal * radius_of(joint),
                          .normal = normal,
                          .collider = static_cast<Index>(motion.contact_collider[lane])});
    }
  }
}

}  // namespace flounce
