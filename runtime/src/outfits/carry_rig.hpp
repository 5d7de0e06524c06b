#pragma once

#include "outfits/bone_match.hpp"

namespace flounce::tailoring {

/// The source's rig as it must be written for the target, for each part to be where its bone's warp
/// takes it. Parts keep their names and their order. A bone with no twin gives way to its holder,
/// and a name that the source lacks stays, as do the numbers that go with it.
[[nodiscard]] Rig carry_rig(Rig rig, const Mannequin& source, const Mannequin& target,
                            const BoneMatch& match);

}  // namespace flounce::tailoring
