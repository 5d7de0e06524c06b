#pragma once

#include "flounce/rig.hpp"

// Keeps no argument, and may run on any threads at once.
namespace flounce {

/// Two rigs for one model as one. A part of `more` takes the place of one of `base` of its kind and
/// name. So do its humanoid roles, and those of its settings that are not the defaults.
[[nodiscard]] Rig merge_rigs(Rig base, const Rig& more);

}  // namespace flounce
