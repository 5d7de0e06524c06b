#pragma once

#include "flounce/character.hpp"
#include "stress/finding.hpp"

namespace flounce::stress {

/// Puts a finding into words, with the change that is most likely to cure it.
[[nodiscard]] StressFinding advise(const Rig& rig, const Character& character,
                                   const Finding& finding);

}  // namespace flounce::stress
