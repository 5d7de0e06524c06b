#pragma once

#include "autorig/anatomy.hpp"
#include "outfits/bone_match.hpp"

namespace flounce::tailoring {

/// Widens, narrows and shifts the warp of each part of the body, until the source's skin there lies
/// where the target's does. Joints alone do not tell a broad figure from a slim one.
void fit_warps_to_skin(const Mannequin& source, const rigging::Anatomy& source_anatomy,
                       const Mannequin& target, const rigging::Anatomy& target_anatomy,
                       BoneMatch& match);

}  // namespace flounce::tailoring
