#pragma once

#include "bodies/compile/draft.hpp"

namespace flounce {

/// Works out which bodies may collide, from their groups, their chains and their constraints.
void plan_filters(const Draft& draft, BodyTopology& topology);

}  // namespace flounce
