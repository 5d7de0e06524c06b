#pragma once

#include <span>
#include <vector>

#include "bodies/topology.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// The `wanted` bones and bodies and all that they depend on, each after what it reads. Feedback
/// must have been broken.
[[nodiscard]] std::vector<PoseStep> plan_pose_order(std::span<const PoseStep> wanted,
                                                    const Model& model,
                                                    const BodyTopology& topology);

}  // namespace flounce
