#pragma once

#include "support/rigs.hpp"

namespace flounce::testing {

/// A cube of `cells`² squares a side, blown up to a sphere about a bone. The six sides have their
/// own vertices, so it has seams.
Mesh ball_mesh(std::string name, Index bone, float radius, int cells);

/// The chain_model, with a ball `Face` on its head and a wider one, `Hood`, round that.
Model layered_model();

/// Every layer, each riding on another. Bodies drive `Hair0` to `Hair2`, the strand `end` hangs
/// from them, and the collider `bead` rides its tip. The cloths `onBody` and `onStrand` are pinned
/// to `Hair2` and `Hair6`, and the tissue `cheek` lies under the cloth `hood`.
Rig layered_rig();

}  // namespace flounce::testing
