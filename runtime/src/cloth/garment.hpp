#pragma once

#include "flounce/cloth.hpp"
#include "model/rest_skin.hpp"
#include "model/skeleton.hpp"

namespace flounce {

/// The triangles of a model that a cloth is made of.
struct Garment {
  RestSkin skin;             ///< The whole of each mesh that has any.
  std::vector<bool> chosen;  ///< For each of its triangles.
  std::vector<bool> pinned;  ///< For each of its vertices: the cloth's `bones` cannot move it.
};

/// For each triangle of each of the model's meshes, the cloth that has it, or no_index.
using TriangleOwners = std::vector<std::vector<Index>>;

/// Chooses by the cloth's `mesh`, `material`, `bones` and `pieces`, and reports their mistakes.
/// After one, it has no triangles. A choice by `bones` passes over those that have an owner.
[[nodiscard]] Garment choose_garment(const Cloth& cloth, const Skeleton& skeleton,
                                     const TriangleOwners& owners, const std::string& path,
                                     Diagnostics& diagnostics);

}  // namespace flounce
