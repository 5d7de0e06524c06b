#pragma once

#include "compile/draft.hpp"

namespace flounce {

/// Finds the kinematic bodies that would follow, through their bones, the very bodies that they
/// hold. Warns of each, and has it follow the animation instead, so that nothing chases itself.
void break_feedback(const Draft& draft, const Model& model, BodyTopology& topology,
                    Diagnostics& diagnostics);

/// The `wanted` bones and bodies and all that they depend on, each after what it reads. Feedback
/// must have been broken.
[[nodiscard]] std::vector<PoseStep> plan_pose_order(std::span<const PoseStep> wanted,
                                                    const Model& model,
                                                    const BodyTopology& topology);

}  // namespace flounce
