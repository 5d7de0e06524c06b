#pragma once

#include "flounce/character.hpp"
#include "stress/symptom.hpp"

namespace flounce::stress {

/// Puts a symptom into words, with the change that is most likely to cure it.
[[nodiscard]] StressFinding advise(const Rig& rig, const Character& character,
                                   const Symptom& symptom);

}  // namespace flounce::stress
