#pragma once

#include <span>

#include "outfits/mannequin.hpp"

// What holds for the whole of a skeleton that is laid on another. `twins` are match_main_bones'.
namespace flounce::tailoring {

/// What the source's lengths must be multiplied by to make it the target's size.
[[nodiscard]] float find_scale(const Mannequin& source, const Mannequin& target,
                               std::span<const Index> twins);

/// The unit that a file must be in, to need such a scale: 1 unless it is far out; m.
[[nodiscard]] float unit_for(float scale);

/// The turn, by right angles, that stands the source as the target stands. Bone axes play no part.
[[nodiscard]] glm::quat find_facing(const Mannequin& source, const Mannequin& target,
                                    std::span<const Index> twins, float scale);

/// Whether a twin is a part of the target's body, rather than a root above it.
[[nodiscard]] inline bool is_of_body(const Mannequin& target, Index twin) {
  return twin != no_index && (target.roles.empty() || !target.role_of[twin].empty());
}

}  // namespace flounce::tailoring
