#pragma once

#include <string>
#include <vector>

#include "model/bone_names.hpp"

namespace flounce {

/// A part's `mesh` and `material`. An empty one chooses all.
struct MeshNames {
  std::string mesh;
  std::string material;
};

/// The model's meshes of those names, rising. Reports a name that none has, under the part's
/// `path`.
[[nodiscard]] std::vector<Index> find_meshes(const Model& model, const BoneNames& bone_names,
                                             const MeshNames& names, const std::string& path,
                                             Diagnostics& diagnostics);

}  // namespace flounce
