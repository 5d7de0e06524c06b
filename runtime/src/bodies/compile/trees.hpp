#pragma once

#include "bodies/compile/draft.hpp"

namespace flounce {

/// Sorts a draft with no errors into the solver's order, and gives its bodies, joints, trees and
/// islands. The trees are a minimum spanning forest, in which joints that hold a body by a point
/// weigh least. The other joints close loops.
[[nodiscard]] BodyTopology plan_trees(Draft& draft);

}  // namespace flounce
