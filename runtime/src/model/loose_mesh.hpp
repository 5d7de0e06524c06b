#pragma once

#include <vector>

#include "flounce/model.hpp"

namespace flounce {

/// A mesh as a file has it: normals may be missing, and weights need not add up to 1.
struct LooseMesh {
  Mesh mesh;                                    ///< Without influences.
  std::vector<std::vector<Influence>> weights;  ///< Any number for each vertex.
};

enum class Welding : bool { keep_numbering, join_equal_vertices };

/// Gives the mesh all that Mesh promises. A vertex with no weight follows the mesh's node.
[[nodiscard]] Mesh finish_mesh(LooseMesh loose, Welding welding);

}  // namespace flounce
