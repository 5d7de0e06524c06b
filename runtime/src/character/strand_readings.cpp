// How a character's strands are shown, and whether they are held.
#include <algorithm>
#include <cassert>

#include "base/portable_math.hpp"
#include "character/character_impl.hpp"

namespace flounce {
namespace {

/// A joint's bone, seen from the one that its chain hangs from.
BoneFrame frame_on_base(const StrandLayout& layout, Index joint, std::span<const Transform> pose) {
  return joint == no_index ? BoneFrame{}
                           : frame_on_base(layout, layout.joints[joint].parent, pose)
                                 .child(pose[layout.joints[joint].bone]);
}

bool leads_to(const StrandLayout& layout, Index joint, Index below) {
  while (below != no_index && below != joint) {
    below = layout.joints[below].parent;
  }
  return below == joint;
}

StrandState state_of(const Layers& layers, const Clock& clock, Index index) {
  const StrandLayout& layout = layers.blueprint().data().strands;
  const StrandJoint& joint = layout.joints[index];
  const auto arm_in = [&](std::span<const Transform> pose) {
    const BoneFrame frame = frame_on_base(layout, index, pose);
    return layers.strands().tip_on(joint, frame) - frame.position;
  };
  const glm::vec3 shown = arm_in(clock.pose());
  const glm::vec3 animated = arm_in(clock.shown().locals);
  StrandState state{
      portable::atan2(glm::length(glm::cross(shown, animated)), glm::dot(shown, animated)),
      layers.strands().shown_gain(joint) * layers.weights().shown(PartKind::strand)[joint.strand]};
  const Grabs& grabs = layers.grabs();
  for (std::size_t each = 0; each < grabs.list().size(); ++each) {
    const Grab& grab = grabs.list()[each];
    if (grab.part.kind == PartKind::strand && leads_to(layout, index, grab.hold.point)) {
      (grabs.driver(each).hand == Grabs::no_hand ? state.is_posed : state.is_held) = true;
    }
  }
  return state;
}

}  // namespace

StrandState Character::strand_state(Index strand) const {
  assert(strand < blueprint().strands().size());
  const StrandLayout& layout = blueprint().data().strands;
  StrandState most;
  for (const Index joint : layout.strands[strand].joints) {
    if (layout.joints[joint].swings) {
      const StrandState own = state_of(*impl_->layers, impl_->clock, joint);
      most = {std::max(most.angle, own.angle), std::max(most.stretch, own.stretch),
              most.is_held || own.is_held, most.is_posed || own.is_posed};
    }
  }
  return most;
}

void Character::strand_joints(Index strand, std::vector<StrandJointState>& joints) const {
  assert(strand < blueprint().strands().size());
  const Layers& layers = *impl_->layers;
  const StrandLayout& layout = blueprint().data().strands;
  const Space space = layers.space(impl_->clock.shown());
  const std::span<const BoneFrame> frames = impl_->shown_frames();
  joints.clear();
  for (const Index index : layout.strands[strand].joints) {
    if (const StrandJoint& joint = layout.joints[index]; joint.swings) {
      const BoneFrame& frame = frames[joint.bone];
      const auto [angle, stretch, is_held, is_posed] = state_of(layers, impl_->clock, index);
      joints.push_back(
          {joint.bone, space.to_world(frame.position),
           space.to_world(layers.strands().tip_on(joint, frame)),
           layers.strands().radius_of(joint) * static_cast<float>(layers.sizing().size), angle,
           stretch, is_held, is_posed});
    }
  }
}

}  // namespace flounce
