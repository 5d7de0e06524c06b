#pragma once

#include "cloth/cloth_kernels.hpp"

namespace flounce {

/// Sends the particles round a grab toward its target, in the substep that has just been predicted
/// and ends `t` of the way through the step. One particle is too light to drag the rest.
void pull_handful(const ClothStep& step, const Grab& grab, float t);

}  // namespace flounce
