#pragma once

#include <optional>

#include "autorig/anatomy.hpp"
#include "flounce/cloth.hpp"

namespace flounce::rigging {

/// A skirt that is skinned to the hips and legs, with no bones of its own to swing.
struct BonelessSkirt {
  Cloth cloth;   ///< Chooses it with its tiers and trims, and pins it at the waist.
  Anatomy body;  ///< Without its skin, so that colliders fit what is under it.
};

/// Finds it by shape: it hangs round both legs and, unlike trousers, does not pass between them.
[[nodiscard]] std::optional<BonelessSkirt> find_boneless_skirt(const Model& model,
                                                               const Anatomy& anatomy);

}  // namespace flounce::rigging
