#pragma once

#include <string>
#include <vector>

#include "autorig/anatomy.hpp"
#include "outfits/bone_match.hpp"

namespace flounce::tailoring {

/// A model for a transfer: its skeleton, and what the auto-rigger makes of it.
struct Surveyed {
  const Mannequin& figure;
  const rigging::Anatomy& anatomy;
};

/// Finds new bones for `strays`, the parts of a rig whose own bones the target lacks. Each of the
/// target's chains that is not `is_taken` goes to the nearest that is the same kind of thing: hair,
/// a skirt, a tail. Gives those that got any, as the target names them.
[[nodiscard]] Rig place_strays(const Rig& strays, const Surveyed& source, const Surveyed& target,
                               const BoneMatch& match, const std::vector<bool>& is_taken,
                               std::vector<std::string>& findings);

/// Such as `"A", "B", "C" and 2 more`.
[[nodiscard]] std::string some_of(const std::vector<std::string>& names);

}  // namespace flounce::tailoring
