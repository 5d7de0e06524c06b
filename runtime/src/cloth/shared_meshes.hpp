#pragma once

#include "cloth/cloth_layout.hpp"
#include "cloth/garment.hpp"

namespace flounce {

/// Where several cloths are in one mesh, parts its triangles among their pieces, and has each
/// borrow the vertices that the others move. Triangles with no owner go to the first.
void share_meshes(const TriangleOwners& owners, std::span<ClothLayout> layouts);

}  // namespace flounce
