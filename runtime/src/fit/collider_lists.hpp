#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "flounce/body.hpp"
#include "flounce/index.hpp"

namespace flounce::fitting {

/// A strand's `colliders` for just those of the bodies: each whole group, and each other body.
[[nodiscard]] std::vector<std::string> collider_list(std::span<const Body> bodies,
                                                     const std::set<Index>& hit);

}  // namespace flounce::fitting
