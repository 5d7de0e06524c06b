#pragma once

#include <array>

#include "bodies/topology.hpp"
#include "layer/rig_values.hpp"
#include "model/skeleton.hpp"

namespace flounce {

/// The bodies and their constraints on the rest pose, in model space.
struct RestBodies {
  std::vector<Collider> colliders;
  std::vector<std::array<Rigid, 2>> frames;  ///< Each constraint's A and B.
};

/// After an error the bodies have no shapes and the graph only its drivers, which is enough to
/// check the other layers.
struct CompiledBodies {
  BodyTopology topology;
  PoseGraph graph;
  RestBodies rest;
};

/// Writes out the body chains, reports mistakes, and adds the bodies and constraints to `values` in
/// the solver's order.
[[nodiscard]] CompiledBodies compile_bodies(const Rig& rig, const Skeleton& skeleton,
                                            RigValues& values, Diagnostics& diagnostics);

}  // namespace flounce
