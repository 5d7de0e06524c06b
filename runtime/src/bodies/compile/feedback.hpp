#pragma once

#include "bodies/compile/draft.hpp"

// A kinematic body gives way to nothing. If it rides a bone that an island drives, and could push
// that island, the island would lift itself by its own bootstraps, faster in every step.
namespace flounce {

/// Notes what each island carries. A kinematic body that would be carried by the very bodies that
/// it holds is warned of, and follows the animation instead.
void break_feedback(const Draft& draft, const Model& model, BodyTopology& topology,
                    Diagnostics& diagnostics);

}  // namespace flounce
