#pragma once

#include "bake/glb.hpp"

namespace flounce::exporting {

/// Marks the spring bones, by which check_export_path knows an earlier export. Nothing may be
/// changed afterwards.
void mark_as_exported(Glb& glb);

}  // namespace flounce::exporting
