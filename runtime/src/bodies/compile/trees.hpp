#pragma once

#include "bodies/compile/draft.hpp"

namespace flounce {

/// Sorts a draft with no errors into the solver's order, and gives its bodies, joints, trees and
/// islands. Joints that hold a body by a point go into trees first; what is left closes loops.
[[nodiscard]] BodyTopology plan_trees(Draft& draft);

}  // namespace flounce
