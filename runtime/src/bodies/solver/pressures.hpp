#pragma once

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// For each body, the impulse about its centre that what cannot give way gave to it, and to all
/// that hangs from it, in the last step. It is written in `scratch`, and is empty if nothing
/// pressed.
[[nodiscard]] std::span<const Impulse> sum_pressures(const BodyStep& step,
                                                     std::span<Impulse> scratch);

}  // namespace flounce
