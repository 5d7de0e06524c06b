#pragma once

#include "cloth/cloth_layout.hpp"
#include "layer/compile_input.hpp"

namespace flounce {

/// One layout for each cloth. After an error some are unfinished.
[[nodiscard]] std::vector<ClothLayout> compile_cloths(const CompileInput<Cloth>& source,
                                                      Diagnostics& diagnostics);

}  // namespace flounce
