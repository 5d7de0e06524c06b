#pragma once

#include "bake/glb.hpp"

namespace flounce {

/// Marks the last animation, by which check_bake_path knows an earlier bake. Nothing may be added
/// to the buffer afterwards.
void mark_as_baked(Glb& glb);

}  // namespace flounce
