#pragma once

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// Updates the stall detector of each loop-closing joint. `errors` holds the sum of each one's bias
/// speeds; m/s at scale 1.
void detect_loop_stalls(const BodyStep& context, std::span<const float> errors);

}  // namespace flounce
