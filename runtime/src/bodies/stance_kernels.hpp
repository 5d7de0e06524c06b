#pragma once

#include "bodies/poser.hpp"

// Between dynamic bodies' poses and their stances, in lanes, for either solver. Each call picks the
// widest target that the CPU has.
namespace flounce {

/// The stances of bodies at these poses. One that hangs from nothing stands in `root`.
void read_stances(const BodyTopology& topology, const BodyLayerParameters& parameters,
                  std::span<const Collider> colliders, const Rigid& root,
                  std::span<Stance> stances);

/// Each body in its parent, `share` of the way from one stance to another.
void hang_stances(const BodyTopology& topology, const BodyLayerParameters& parameters,
                  std::span<const Stance> from, std::span<const Stance> to, float share,
                  std::span<Rigid> in_parents);

}  // namespace flounce
