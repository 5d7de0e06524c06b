#pragma once

#include "flounce/rig.hpp"
#include "layer/pose_graph.hpp"
#include "model/skeleton.hpp"
#include "strands/strand_layout.hpp"

namespace flounce {

struct StrandSource {
  std::span<const Strand> strands;
  std::span<const std::string> json_paths;
  std::span<const Body> bodies;
  const PoseGraph& graph;  ///< After an error among the bodies, only its drivers are set.
};

/// Chooses the strands' bones and colliders, reports their mistakes, and lays them out in lanes.
[[nodiscard]] StrandLayout compile_strands(const StrandSource& source, const Skeleton& skeleton,
                                           Diagnostics& diagnostics);

}  // namespace flounce
