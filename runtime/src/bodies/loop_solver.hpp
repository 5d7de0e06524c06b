#pragma once

#include "bodies/step_context.hpp"

// Joints that close a loop, such as the ties round a skirt, are in no tree. They are solved a row
// at a time, in turn with the trees and the contacts.
namespace flounce {

/// Applies the last step's impulses, as a first guess.
void warm_start_loops(const StepContext& context);

/// One pass over every row. Errors of position are left as they are unless it is `mending`.
void sweep_loops(const StepContext& context, bool mending);

/// Adds the loads that they bore to the bodies' tensions.
void add_loop_tensions(const StepContext& context, std::span<float> tensions);

}  // namespace flounce
