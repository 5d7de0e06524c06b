#pragma once

#include "cloth/garment.hpp"
#include "model/skin_binder.hpp"

namespace flounce {

/// A vertex's four heaviest bones.
struct SkinWeights {
  glm::uvec4 bones{no_index};
  glm::vec4 weights{1.0F, 0.0F, 0.0F, 0.0F};

  /// From 0 for vertices that share no bone to 1 for those that are skinned alike.
  [[nodiscard]] float likeness(const SkinWeights& other) const;
};

/// A cloth as it is drawn, before it is welded. Each list but `triangles` has an entry for every
/// vertex.
struct ClothSurface {
  ClothMesh mesh;
  std::vector<glm::vec3> normals;  ///< As modelled.
  /// To the skin that it was cut from; empty for a grid.
  std::vector<SurfaceAttachment> attachments;
  std::vector<SkinWeights> weights;
  std::vector<bool> pinned;
  std::vector<glm::uvec3> triangles;  ///< The cloth's own, of all that its pieces draw.
  bool is_subdivided = false;
};

/// A grid on a bone that is at `frame` in the rest pose.
[[nodiscard]] ClothSurface grid_surface(const ClothGrid& grid, const BoneFrame& frame);

/// The vertices of one of a grid's sides, in order.
[[nodiscard]] std::vector<Index> vertices_on(const ClothGrid& grid, GridSide side);

/// The garment's meshes, with each edge halved so many times.
[[nodiscard]] ClothSurface mesh_surface(const Model& model, const Garment& garment, int halvings);

}  // namespace flounce
