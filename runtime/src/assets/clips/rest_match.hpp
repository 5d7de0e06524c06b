#pragma once

#include <span>

#include "assets/clips/humanoid.hpp"
#include "assets/source_model.hpp"

// Two files may hold one skeleton in other units, under a turned armature, with other bone axes, or
// resting in another pose. `matches` is from match_bones.
namespace flounce {

/// Whether the bones in the source's roles have namesakes that are joined alike, at the same
/// offsets but for one scale.
[[nodiscard]] bool is_same_skeleton(const SourceModel& source, const Humanoid& roles,
                                    const Model& target, std::span<const Index> matches);

/// Rewrites the source's keys so that they move their bones' namesakes in the same way. A position
/// is measured from rest, so the target's bones keep their lengths.
void convert_keys(SourceModel& source, const Model& target, std::span<const Index> matches);

}  // namespace flounce
