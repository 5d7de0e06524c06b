#pragma once

#include "layer/compile_input.hpp"
#include "strands/strand_layout.hpp"

namespace flounce {

/// Chooses the strands' bones and colliders, reports their mistakes, and lays them out in lanes.
[[nodiscard]] StrandLayout compile_strands(const CompileInput<Strand>& source,
                                           Diagnostics& diagnostics);

}  // namespace flounce
