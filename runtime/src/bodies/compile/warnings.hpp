#pragma once

#include "bodies/compile/draft.hpp"

namespace flounce {

/// Warns of a model so large that its unit is probably not the metre. `across` is its size; m.
void check_model_size(float across, Diagnostics& diagnostics);

/// Warns of bodies that nothing holds, that are joined at a great mass ratio, or that overlap.
/// `colliders` are the bodies at rest.
void check_bodies(const Draft& draft, const BodyTopology& topology,
                  std::span<const Collider> colliders, Diagnostics& diagnostics);

}  // namespace flounce
