#pragma once

#include "flounce/cloth.hpp"
#include "model/skin_binder.hpp"

namespace flounce {

/// A cloth as it is drawn, before it is welded. Each list has an entry for every vertex.
struct ClothSurface {
  ClothMesh mesh;
  std::vector<glm::vec3> normals;         ///< As modelled.
  std::vector<SurfaceAttachment> riders;  ///< On the skin that it was cut from; empty for a grid.
  std::vector<bool> pinned;
};

/// A grid on a bone that is at `frame` in the rest pose.
[[nodiscard]] ClothSurface grid_surface(const ClothGrid& grid, const BoneFrame& frame);

/// The vertices of one of a grid's sides, in order.
[[nodiscard]] std::vector<Index> vertices_on(const ClothGrid& grid, GridSide side);

/// The meshes of `skin`, with each edge halved so many times.
[[nodiscard]] ClothSurface mesh_surface(const Model& model, const RestSkin& skin, int halvings);

}  // namespace flounce
