#pragma once

#include <cstdint>
#include <vector>

#include "outfits/warps.hpp"

namespace flounce::tailoring {

/// How one skeleton lies on another. Each list has an entry for every bone of the source.
struct BoneMatch {
  std::vector<Index> twins;  ///< The target's bone that it stands for, or no_index.
  std::vector<Warp> warps;   ///< Takes what is on it to the target.

  /// The twin of the bone or of the nearest above it that has one, or no_index.
  [[nodiscard]] Index holder_of(const Mannequin& source, Index bone) const;
};

/// Pairs the bones of the two bodies, by name and by role; or where the target is no humanoid, all
/// that have namesakes. What the source's rig swings is left out.
[[nodiscard]] std::vector<Index> match_main_bones(const Mannequin& source, const Mannequin& target);

enum class Purpose : std::uint8_t {
  dress,     ///< What the source's rig swings stays its own.
  transfer,  ///< Every bone needs a twin, and one that rests in its place will do.
};

/// Pairs the remaining bones that have a namesake near to where their parent's warp takes them.
void match_the_rest(const Mannequin& source, const Mannequin& target, Purpose purpose,
                    BoneMatch& match);

}  // namespace flounce::tailoring
