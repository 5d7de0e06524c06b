#pragma once

#include "bodies/compile/draft.hpp"

namespace flounce {

/// Warns of bodies that nothing holds, that are joined at a great mass ratio, or that overlap.
/// `colliders` are the bodies at rest.
void check_bodies(const Draft& draft, const BodyTopology& topology,
                  std::span<const Collider> colliders, Diagnostics& diagnostics);

}  // namespace flounce
