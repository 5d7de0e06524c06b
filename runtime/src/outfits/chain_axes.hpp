#pragma once

#include <string>
#include <vector>

#include "outfits/bone_match.hpp"

// Limits and springs that are written in the axes of a chain's bones, where the target's bones have
// other axes. One template cannot make up for a different turn of each bone.
namespace flounce::tailoring {

/// Rewrites the source's rig so that it will move the same once carried: it turns a strand's
/// limits, splits a strand whose bones are turned unalike, and writes out such a body chain.
/// `blueprint` is the rig as compiled.
void keep_limit_axes(Rig& rig, const Blueprint& blueprint, const Mannequin& source,
                     const Mannequin& target, const BoneMatch& match,
                     std::vector<std::string>& findings);

}  // namespace flounce::tailoring
