#pragma once

#include <span>
#include <vector>

#include "flounce/model.hpp"
#include "layer/pose_graph.hpp"

namespace flounce {

/// A bone or a body to be posed.
struct PoseStep {
  enum class Kind : std::uint8_t { bone, body };
  Kind kind = Kind::bone;
  Index index = 0;
};

/// A topological order of part of the pose graph: each step comes after those that it reads.
struct PoseOrder {
  std::vector<PoseStep> steps;
  bool has_dynamic_bodies = false;
};

/// The `wanted` bones and bodies and all that they depend on. The graph must have no cycle.
[[nodiscard]] PoseOrder plan_pose_order(std::span<const PoseStep> wanted, const Model& model,
                                        const PoseGraph& graph);

}  // namespace flounce
