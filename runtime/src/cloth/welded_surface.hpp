#pragma once

#include "cloth/cloth_surface.hpp"

namespace flounce {

/// A cloth's vertices, joined where they are at one place and skinned alike. A *place* is the
/// vertex that stands for all those.
struct WeldedSurface {
  std::vector<Index> places;          ///< For each vertex.
  std::vector<glm::uvec3> triangles;  ///< Of places. None is repeated, and each has some area.
  std::vector<bool> pinned;           ///< For each place. So is any that is on no triangle.
};

[[nodiscard]] WeldedSurface weld_surface(const ClothSurface& surface);

/// Each point's share of the triangles' area; m².
[[nodiscard]] std::vector<float> areas_of(std::span<const glm::vec3> points,
                                          std::span<const glm::uvec3> triangles);

/// Leaves out those no wider than a weld, and the back of a mesh that is modelled on both sides.
void drop_needless_triangles(std::span<const glm::vec3> points, std::vector<glm::uvec3>& triangles);

}  // namespace flounce
