#pragma once

#include <span>
#include <vector>

#include "flounce/model.hpp"

namespace flounce {

/// A mesh as a file has it: normals may be missing, and weights need not add up to 1.
struct LooseMesh {
  Mesh mesh;                                    ///< Without influences.
  std::vector<std::vector<Influence>> weights;  ///< Any number for each vertex.
};

enum class Welding : bool { keep_numbering, join_equal_vertices };

/// A copy with only the vertices that `triangles` use, which keep their order. If that is not all
/// of them, Mesh::file_vertices has their old numbers.
[[nodiscard]] LooseMesh part_of(const LooseMesh& whole, std::vector<glm::uvec3> triangles);

/// Gives the mesh all that Mesh promises. A vertex with no weight follows the mesh's node.
[[nodiscard]] Mesh finish_mesh(LooseMesh loose, Welding welding);

}  // namespace flounce
