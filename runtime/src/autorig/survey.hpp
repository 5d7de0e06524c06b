#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/model_file.hpp"

namespace flounce::rigging {

/// Gives the bones their roles, by all means in turn, and marks those that the rig already moves.
void survey(const ModelFile& file, const Rig& rig, Anatomy& anatomy);

}  // namespace flounce::rigging
