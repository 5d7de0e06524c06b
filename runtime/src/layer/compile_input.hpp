#pragma once

#include <span>
#include <string>

#include "flounce/rig.hpp"
#include "layer/pose_graph.hpp"
#include "model/skeleton.hpp"

namespace flounce {

/// What the strands, the tissues or the cloths of a rig are compiled from, after its bodies.
template <typename Value>
struct CompileInput : Skeleton {
  std::span<const Value> parts;             ///< Valid, and in their final order.
  std::span<const std::string> json_paths;  ///< Of each part, such as `cloths[2]`.
  std::span<const Body> bodies;             ///< For their names and groups.
  const PoseGraph& graph;                   ///< After an error among those, it may have no bodies.
};

}  // namespace flounce
