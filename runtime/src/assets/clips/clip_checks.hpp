#pragma once

#include <vector>

#include "flounce/clip.hpp"
#include "flounce/diagnostics.hpp"

namespace flounce {

/// Names clips that have no name, and lengthens each to hold its keys. A key that is not finite, or
/// that goes back in time, is left out with a warning.
void finish_clips(std::vector<Clip>& clips, Diagnostics& diagnostics);

}  // namespace flounce
