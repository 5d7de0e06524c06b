#include "strands/strand_placing.hpp"

namespace flounce {
namespace {

void hang(const StrandPlacer& placer, const StrandJoint& joint) {
  const auto [block, lane] = joint.slot;
  StrandInstant& instant = placer.instant;
  const Transform& local = placer.locals[joint.bone];
  BoneFrame parent;
  float parent_gain = 0.0F;
  if (joint.parent == no_index) {
    parent.linear = instant.bases[joint.base].linear;
    parent.position = instant.bases[joint.base].position;
  } else {
    const StrandJoint& above = placer.layout.joints[joint.parent];
    const RowFrames& frames = instant.frames[above.slot.block];
    parent.linear = frames.linear.get(above.slot.lane);
    parent.position = frames.position.get(above.slot.lane);
    parent_gain = above.toward == joint.bone ? frames.gain[above.slot.lane] : 0.0F;
  }
  const RowParameters& row = placer.parameters.rows[block];
  const glm::quat swing = instant.motion[block].swing.get(lane);
  const BoneFrame own = parent.child(
      {local.position * (1.0F + parent_gain), swing * local.rotation, row.scale.get(lane)});
  const glm::vec3 arm = local.rotation * row.arm.get(lane);
  RowFrames& frames = instant.frames[block];
  const float length = glm::length(parent.linear * arm) * (1.0F + frames.gain[lane]);
  frames.linear.set(lane, own.linear);
  frames.position.set(lane, own.position);
  instant.motion[block].tip.set(
      lane, own.position + direction_or(parent.linear * (swing * arm), glm::vec3(0.0F)) * length);
}

}  // namespace

void StrandPlacer::rest(const StrandJoint& joint) const {
  const auto [block, lane] = joint.slot;
  RowMotion& motion = instant.motion[block];
  motion.swing.set(lane, no_rotation);
  motion.move.set(lane, glm::vec3(0.0F));
  motion.excess[lane] = motion.compression[lane] = instant.frames[block].gain[lane] = 0.0F;
  motion.contact_lanes &= ~(1U << lane);
  hang(*this, joint);
}

void StrandPlacer::teleport(const StrandJoint& joint) const {
  const auto [block, lane] = joint.slot;
  const glm::mat3 before = instant.frames[block].linear.get(lane);
  hang(*this, joint);
  // Under an inertia bone a move is already relative.
  const bool travels = layout.strands[joint.strand].inertia_base == no_index;
  const glm::vec3 travel = travels ? instant.bases[joint.base].move : glm::vec3(0.0F);
  simd::Vectors& move = instant.motion[block].move;
  move.add(lane, change_between(before, instant.frames[block].linear.get(lane)) *
                     (move.get(lane) - travel));
}

}  // namespace flounce
