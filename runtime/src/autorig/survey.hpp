#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/model_file.hpp"

namespace flounce::rigging {

/// Gives the bones their roles, by all means in turn, and marks those that the rig already moves.
void survey(const ModelFile& file, const Rig& rig, Anatomy& anatomy);

/// The anatomy of a model in metres, after that.
[[nodiscard]] Anatomy surveyed(const ModelFile& file, const Rig& rig);

}  // namespace flounce::rigging
