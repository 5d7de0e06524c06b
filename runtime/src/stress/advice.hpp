#pragma once

#include "flounce/character.hpp"
#include "stress/finding.hpp"

namespace flounce::stress {

/// Such as `strand "hair"`.
[[nodiscard]] std::string title_of(PartKind kind, std::string_view name);

/// Puts a finding into words, with the change that is most likely to cure it.
[[nodiscard]] StressFinding advise(const Rig& rig, const Character& character,
                                   const Finding& finding);

}  // namespace flounce::stress
