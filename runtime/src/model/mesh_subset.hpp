#pragma once

#include "flounce/model.hpp"

namespace flounce {

/// Some of a mesh's vertices, given in rising order, with just what skin_mesh needs to place them.
[[nodiscard]] Mesh mesh_subset(const Mesh& mesh, std::span<const Index> vertices);

/// False for a mesh whose material is wholly transparent.
[[nodiscard]] bool is_visible(const Model& model, const Mesh& mesh);

}  // namespace flounce
