#pragma once

#include <vector>

#include "flounce/blueprint.hpp"

namespace flounce {

/// A mesh that tissue or cloth moves, as the baked file holds it.
struct SoftMesh {
  Index mesh = no_index;  ///< Into Model::meshes; no_index for a grid.
  /// The model's mesh, subdivided as its cloth is; or a grid, rigid on its bone or on no_index.
  Mesh shape;
  /// For each vertex that subdividing added, the two earlier ones that it lies halfway between.
  std::vector<glm::uvec2> parents;
  Index cloth = no_index;  ///< no_index for tissue.
  Index first_vertex = 0;  ///< Into the cloth's vertices.
};

/// The primitives of one glTF mesh, which share their morph weights.
using SoftGroup = std::vector<SoftMesh>;

[[nodiscard]] std::vector<SoftGroup> find_soft_groups(const Blueprint& blueprint);

/// Gives per-vertex values an entry for each added vertex.
template <typename Value>
void add_middles(std::vector<Value>& values, std::span<const glm::uvec2> parents) {
  if (!values.empty()) {
    for (const glm::uvec2& pair : parents) {
      values.push_back((values[pair.x] + values[pair.y]) / 2.0F);
    }
  }
}

/// The point that the matrix takes nearest to `point`, also where it flattens space.
[[nodiscard]] glm::dvec3 solve_point(const glm::dmat4& matrix, const glm::dvec3& point);

}  // namespace flounce
