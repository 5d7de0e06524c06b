#pragma once

#include "cloth/cloth_layout.hpp"
#include "layer/compile_input.hpp"

namespace flounce {

/// One layout for each cloth. After an error some are unfinished.
/// `is_swung` marks the bones that other layers move, whose skin backs no cloth.
[[nodiscard]] std::vector<ClothLayout> compile_cloths(const CompileInput<Cloth>& source,
                                                      const std::vector<bool>& is_swung,
                                                      Diagnostics& diagnostics);

}  // namespace flounce
