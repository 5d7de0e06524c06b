#pragma once

#include <string>

#include "flounce/blueprint.hpp"

namespace flounce::stress {

/// Where the rig's JSON gives a part of its blueprint, such as `strands[2]`. For what a body chain
/// wrote out, it is the chain.
[[nodiscard]] std::string path_of(const Rig& rig, const Blueprint& blueprint, Part part);

}  // namespace flounce::stress
