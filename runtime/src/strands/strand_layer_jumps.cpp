// Takes the strands across a change of pose that they must not feel as motion.
#include <algorithm>

#include "strands/strand_layer.hpp"
#include "strands/strand_placing.hpp"

namespace flounce {

void StrandLayer::teleport(const LayerInput& input) {
  put_bases(input);
  for (const StrandJoint& joint : layout_.joints) {
    StrandPlacer{layout_, parameters_, input.locals, last_}.teleport(joint);
  }
}

void StrandLayer::match_velocities(const LayerInput& earlier) {
  // What a point that rides a base gains in its move.
  const auto gain_at = [&](Index index, const glm::vec3& point) {
    const Base& base = last_.bases[index];
    const BoneFrame& from = earlier.frame_of(layout_.bases[index]);
    const glm::mat3 change = change_between(base.linear, from.linear + base.linear_move);
    return base.position - from.position - base.move - change * (point - base.position);
  };
  for (const StrandJoint& joint : layout_.joints) {
    RowMotion& motion = last_.motion[joint.slot.block];
    const glm::vec3 tip = motion.tip.get(joint.slot.lane);
    motion.move.add(joint.slot.lane, gain_at(joint.base, tip));
    // Under an inertia bone a move is relative to that bone.
    if (const Index inertia = layout_.strands[joint.strand].inertia_base; inertia != no_index) {
      motion.move.add(joint.slot.lane, -gain_at(inertia, tip));
    }
  }
  for (std::size_t index = 0; index < layout_.bases.size(); ++index) {
    const BoneFrame& from = earlier.frame_of(layout_.bases[index]);
    Base& base = last_.bases[index];
    base.linear_move = base.linear - from.linear;
    base.move = base.position - from.position;
  }
}

void StrandLayer::step_quasi_static(const LayerInput& input, Counters& counters) {
  static constexpr Flow still_air;
  teleport(input);
  aim(input, 0.0F);
  LayerInput becalmed = input;
  becalmed.world_axes = glm::mat3(0.0F);  // Nor has it any gravity.
  becalmed.flow = &still_air;
  StrandStep step = step_for(becalmed, StrandArena(layout_));
  step.dynamics = 0.0F;
  const bool finite = step_strands(step);
  lead_ = 0.0F;
  if (!finite) {
    recover_diverged(input, counters);
  }
}

void StrandLayer::adopt(const Layer& layer, const Namesakes& namesakes,
                        const LayerInput& /*input*/) {
  const auto& other = static_cast<const StrandLayer&>(layer);
  lead_ = other.lead_;
  const float longer = parameters_.step / other.parameters_.step;
  for (const StrandJoint& joint : layout_.joints) {
    const Index bone = namesakes.bones[joint.bone];
    const auto twin = std::ranges::lower_bound(other.layout_.joints, bone, {}, &StrandJoint::bone);
    if (!joint.swings || twin == other.layout_.joints.end() || twin->bone != bone) {
      continue;
    }
    const auto [block, lane] = joint.slot;
    const auto [from_block, from_lane] = twin->slot;
    const RowMotion& motion = other.last_.motion[from_block];
    const RowFrames& frames = other.last_.frames[from_block];
    last_.motion[block].swing.set(lane, motion.swing.get(from_lane));
    last_.motion[block].move.set(lane, motion.move.get(from_lane) * longer);
    last_.motion[block].excess[lane] = motion.excess[from_lane];
    last_.motion[block].compression[lane] = motion.compression[from_lane];
    last_.frames[block].linear.set(lane, frames.linear.get(from_lane));
    last_.frames[block].gain[lane] = frames.gain[from_lane];
    ahead_[block].swing.set(lane, other.ahead_[from_block].swing.get(from_lane));
    ahead_[block].gain[lane] = other.ahead_[from_block].gain[from_lane];
    last_.bases[joint.base] = other.last_.bases[twin->base];
  }
}

}  // namespace flounce
