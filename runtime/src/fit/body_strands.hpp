#pragma once

#include "base/index_range.hpp"
#include "flounce/blueprint.hpp"
#include "model/bone_names.hpp"
#include "model/branches.hpp"

namespace flounce::fitting {

/// A first guess at a strand that moves as a line of bodies does. It has no `colliders` yet.
struct BodyStrand {
  Strand strand;
  std::vector<Index> obstacles;  ///< The kinematic bodies that the line hits.
};

/// One for each line of the island's bodies that swing bones.
[[nodiscard]] std::vector<BodyStrand> strands_for_bodies(const Blueprint& blueprint,
                                                         const BoneNames& names,
                                                         const Branches& branches,
                                                         const IndexRange& island);

/// Whether a body is on the bone `top`, or below it.
[[nodiscard]] bool rides(const Blueprint& blueprint, Index body, Index top);

}  // namespace flounce::fitting
