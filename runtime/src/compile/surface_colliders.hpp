#pragma once

#include "flounce/blueprint.hpp"

namespace flounce {

/// The kinematic bodies that stand for a character's own surface, rising. The rest are planes,
/// containers, or guards that reach far out from its skin, such as an MMD model has to fence its
/// hair in. The first call works them out, and allocates.
[[nodiscard]] std::span<const Index> surface_colliders(const Blueprint& blueprint);

}  // namespace flounce
