#include "document/chain_editing.hpp"
#include "document/commands.hpp"
#include "document/rest_pose.hpp"

namespace flounce::editor {

bool compute_frames(Rig& rig, const Model& model, Index constraint, Side from) {
  Constraint computed = rig.constraints[constraint];
  computed.frame_a = computed.frame_b = std::nullopt;
  computed.pivot = Pivot::a;
  const std::optional<JointRest> rest = RestPose(model).joint(rig, computed);
  if (!rest) {
    return false;
  }
  Frame meeting = from == Side::a ? rest->a : rest->b;
  if (computed.type == ConstraintType::cone_twist) {
    meeting.axes = rest->frame_a.axes;
  }
  rig.constraints[constraint].frame_a = rest->a.placement_of(meeting);
  rig.constraints[constraint].frame_b = rest->b.placement_of(meeting);
  return true;
}

AxisState state_of(const AxisSettings& axes, int axis) {
  if (axes.lower[axis] == axes.upper[axis]) {
    return AxisState::locked;
  }
  return axes.lower[axis] > axes.upper[axis] ? AxisState::free : AxisState::limited;
}

void set_state(AxisSettings& axes, int axis, AxisState state, float reach) {
  if (state == state_of(axes, axis)) {
    return;
  }
  if (state == AxisState::locked) {
    axes.lower[axis] = axes.upper[axis] = axes.stiffness[axis] = 0.0F;
  } else {
    axes.upper[axis] = state == AxisState::free ? -1.0F : reach;
    axes.lower[axis] = -axes.upper[axis];
  }
}

void set_state(BodyChain& chain, AxisSettings Constraint::* axes, int axis, AxisState state,
               float reach) {
  change_all_along(
      chain, [&](BodyChain& sample) { set_state(sample.constraint.*axes, axis, state, reach); });
}

}  // namespace flounce::editor
