#pragma once

#include "fit/round_colliders.hpp"

namespace flounce::fitting {

[[nodiscard]] inline VrmVersion vrm_version_for(const ModelFile& file) {
  return file.faces_backward ? VrmVersion::zero : VrmVersion::one;
}

[[nodiscard]] bool has_limits(const Strand& strand);
void remove_limits(Strand& strand);

/// A rig that a VRM holds whole, but for any angle limits.
struct SpringRig {
  Rig rig;
  std::vector<std::string> sources;  ///< The name of the strand that each was made from.
};

/// Takes a rig of strands and of kinematic bodies on bones.
[[nodiscard]] SpringRig as_springs(const Blueprint& blueprint, VrmVersion version, Losses& losses);

}  // namespace flounce::fitting
