#pragma once

#include "renderer/bitmap.hpp"

namespace flounce::editor {

/// Stands in for one of the ten toon ramps that come with MMD, numbered from 1: a column that runs
/// from facing the light, at the top, to facing away.
[[nodiscard]] Bitmap shared_toon(int number);

}  // namespace flounce::editor
