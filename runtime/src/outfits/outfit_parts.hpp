#pragma once

#include "outfits/mannequin.hpp"

// An outfit's rig, once carried to the dressed model, on its way into the wearer's.
namespace flounce::tailoring {

/// Puts the outfit's name before those of its parts, meshes and materials, wherever they stand.
/// Groups stay, as do names of things that it lacks, which are the wearer's.
void name_parts(Rig& rig, const Mannequin& outfit, const WornOutfit& worn,
                const Mannequin& dressed);

/// An outfit that was tuned under a gravity of its own, as a PMX is, weighs the same under this.
void keep_weight(Rig& rig, const glm::vec3& gravity);

/// A coat may lie over a skirt that is not among what is `worn`. That is a warning.
void drop_missing_underlays(Rig& rig, const Rig& worn, Diagnostics& diagnostics);

/// Settles what the outfit's parts hit. Its copies of the wearer's colliders give way to those. If
/// it was made for another body, its groups become its own, and it hits this one as well.
/// Gives the old index of each body, or no_index.
[[nodiscard]] std::vector<Index> resolve_colliders(Rig& rig, const std::string& name,
                                                   const Blueprint& wearer,
                                                   const Mannequin& dressed,
                                                   Diagnostics& diagnostics);

/// The group of the copies of a wearer's colliders that are made for an outfit's bodies to hit.
[[nodiscard]] inline std::string stand_in_group(const std::string& outfit) {
  return outfit + ":wearer";
}

/// A strand or a cloth with no `colliders` hits every body. This gives it a list without the
/// stand-ins, and without the colliders of the outfits named in `for_other_skeletons`: a wig's idea
/// of a thigh must not lift the wearer's skirt.
void hide_private_colliders(Rig& rig, const Blueprint& wearer,
                            const std::shared_ptr<const Model>& model,
                            std::span<const WornOutfit> outfits,
                            const std::vector<std::string>& for_other_skeletons);

}  // namespace flounce::tailoring
