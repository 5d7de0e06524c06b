#pragma once

#include <optional>

#include "renderer/draw_list.hpp"

namespace flounce::editor {

/// A character's cloths as it shows them. Grids take the palette's colours from `first_color` on.
[[nodiscard]] std::vector<DrawnCloth> cloths_of(const Character& character, Index first_color);

/// A grid as the animation alone would hold it, in model space.
struct RigidSheet {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
};

/// The cloth must be a grid.
[[nodiscard]] RigidSheet rigid_sheet(const Character& character, Index cloth);

/// Whether cloth is drawn in place of each of the model's meshes.
[[nodiscard]] std::vector<bool> meshes_under_cloth(const Blueprint& blueprint);

/// Where each of a cloth's vertices is in the world.
[[nodiscard]] std::vector<glm::dvec3> cloth_points(const Character& character, Index cloth);

/// Those of a cloth's triangles that are not just in a mesh which it shares, by the cloth's
/// vertices.
[[nodiscard]] std::vector<glm::uvec3> own_triangles(const ClothMesh& mesh);

/// Marks a cloth's pinned particles; with `particles` the others too, and with `outline` its edge.
void add_cloth_marks(const Character& character, Index cloth, bool particles,
                     const std::optional<glm::vec4>& outline, Marks& marks);

}  // namespace flounce::editor
