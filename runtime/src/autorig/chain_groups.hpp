#pragma once

#include "autorig/pieces.hpp"
#include "base/disjoint_sets.hpp"

namespace flounce::rigging {

/// The chains of bones that swing, grouped by the garment or the lock that they move together. A
/// group is known by the root of one of its chains.
class ChainGroups {
 public:
  /// The anatomy has been surveyed. Both must outlive it.
  ChainGroups(const Anatomy& anatomy, const SkinPieces& pieces);

  /// The group that moves any of the corners, or no_index.
  [[nodiscard]] Index at(const glm::uvec3& corners) const;
  [[nodiscard]] Index of_bone(Index bone) const { return bone_groups_[bone]; }
  [[nodiscard]] Role role_of(Index group) const { return roles_[group]; }
  /// The first bone of each of its chains, as a rig names it.
  [[nodiscard]] std::vector<std::string> roots_of(Index group) const;

 private:
  void find_roots();
  /// Also gives each vertex a root that moves it.
  void join_by_skin(const SkinPieces& pieces, DisjointSets& groups);
  void join_chains(const SkinPieces& pieces);

  const Anatomy& anatomy_;
  std::vector<Index> roots_;  ///< For each bone, that of its chain, or no_index.
  std::vector<Role> roles_;   ///< For each root.
  std::vector<Index> bone_groups_;
  std::vector<Index> vertex_groups_;
};

}  // namespace flounce::rigging
