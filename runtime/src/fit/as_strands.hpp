#pragma once

#include "fit/vrm_losses.hpp"

namespace flounce::fitting {

/// A rig of strands and kinematic bodies alone.
struct StrandRig {
  Rig rig;
  /// The names of the strands that stand for each cloth, or each island of bodies. Their values are
  /// a first guess.
  std::vector<std::vector<std::string>> stand_ins;
};

/// Puts strands on the bones of dynamic bodies and of cloth, and leaves out what has no bones.
[[nodiscard]] StrandRig as_strands(const Blueprint& blueprint, Losses& losses);

}  // namespace flounce::fitting
