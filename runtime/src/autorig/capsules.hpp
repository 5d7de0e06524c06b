#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/body.hpp"

namespace flounce::rigging {

/// A kinematic capsule or ball for each bone that carries a fair share of the body's skin, named
/// after it. Fingers count as their hand, and twist bones as their limb. What swings gets none.
[[nodiscard]] std::vector<Body> fit_colliders(const Anatomy& anatomy);

}  // namespace flounce::rigging
