#pragma once

#include "bodies/step_context.hpp"

// Joints that close a loop, such as the ties round a skirt, are in no tree. They are solved a row
// at a time, in turn with the trees and the contacts.
namespace flounce {

/// Turns an error of angle into one of length; m.
inline constexpr float error_lever = 0.1F;

/// Tries each island's patience. `errors` holds the sum of each loop's mending speeds; m/s at
/// scale 1.
void wait_on_loops(const BodyStep& context, std::span<const float> errors);

/// Does that, and applies the last step's impulses as a first guess. `errors` is room to work in.
void warm_start_loops(const StepContext& context, std::span<float> errors);

/// One pass over every row. Errors of position are left as they are unless it is `mending`.
void sweep_loops(const StepContext& context, bool mending);

/// Adds the loads that they bore to the bodies' tensions.
void add_loop_tensions(const StepContext& context, std::span<float> tensions);

}  // namespace flounce
