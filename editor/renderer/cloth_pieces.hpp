#pragma once

#include <span>
#include <vector>

#include "flounce/cloth.hpp"
#include "flounce/model.hpp"

// What a piece of cloth needs in order to be drawn as its mesh would be.
namespace flounce::editor {

/// Whether a piece's triangles turn clockwise about its normals, as under a mirrored bone.
[[nodiscard]] bool is_inside_out(const ClothPiece& piece, std::span<const glm::vec3> positions,
                                 std::span<const glm::vec3> normals);

/// The mesh's own. A vertex that subdividing made takes a neighbour's.
[[nodiscard]] std::vector<float> outline_widths_of(const ClothPiece& piece, const Mesh& mesh);

}  // namespace flounce::editor
