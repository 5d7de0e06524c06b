#pragma once

#include "outfits/bone_match.hpp"

namespace flounce::tailoring {

/// Adds an outfit to its wearer's model: its bones that have no twin, and its meshes, which are
/// bound anew to lie where the warps take them. A bone that nothing else holds hangs from `holder`.
[[nodiscard]] WornOutfit add_to_model(const std::string& name, const Mannequin& outfit,
                                      const BoneMatch& match, Index holder, Model& model);

/// Adds the rules by which the outfit's own bones follow others. Warns of those that cannot hold on
/// this wearer.
void add_bone_rules(const Model& outfit, const WornOutfit& worn, Model& model,
                    Diagnostics& diagnostics);

/// `wig:Hair1`.
[[nodiscard]] inline std::string in_outfit(const std::string& outfit, const std::string& name) {
  return outfit + ':' + name;
}

}  // namespace flounce::tailoring
