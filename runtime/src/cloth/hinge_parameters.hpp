#pragma once

#include "cloth/cloth_parameters.hpp"

namespace flounce {

/// Sets `hinges`, `is_curled` and the edges' lengths, once the substep and `longest` are known.
/// Gives the stretch stiffness that the springs reach; N/m.
[[nodiscard]] float derive_hinges(const ClothLayout& layout, const Cloth& cloth,
                                  ClothParameters& parameters);

}  // namespace flounce
