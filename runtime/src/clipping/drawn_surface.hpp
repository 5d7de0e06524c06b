#pragma once

#include "flounce/character.hpp"

namespace flounce::clipping {

/// Triangles that are drawn: a mesh of the model, or a piece of cloth with vertices of its own.
struct Drawable {
  Index mesh = no_index;
  Index cloth = no_index;  ///< Set for a grid or a mesh that is subdivided.
  Index first_vertex = 0;  ///< In that cloth.
  std::size_t vertex_count = 0;
  std::span<const glm::uvec3> triangles;
};

/// All that can be seen. The blueprint must outlive them. Without `own_pieces` a cloth counts as
/// the model's meshes alone, which other rigs have too.
[[nodiscard]] std::vector<Drawable> find_drawables(const Blueprint& blueprint, bool own_pieces);

/// Chosen triangles of several drawables, on one list of just the vertices that they use.
class DrawnSurface {
 public:
  /// Gives the triangles again, on this surface's vertices.
  std::vector<glm::uvec3> add(const Model& model, const Drawable& drawable,
                              std::vector<glm::uvec3> triangles);

  /// Where the animation alone puts the vertices. `pose` is the character's input.
  void place_animated(const Character& character, const SkinPose& pose,
                      std::vector<glm::vec3>& points) const;

  /// Where the character shows them. `pose` is its output.
  void place_shown(const Character& character, const SkinPose& pose,
                   std::vector<glm::vec3>& points) const;

 private:
  struct Patch {
    Index mesh = no_index;
    Index cloth = no_index;
    std::vector<Index> vertices;  ///< Of that cloth if there is one, and else of the mesh.
    Mesh subset;                  ///< For a mesh.
    std::size_t first = 0;        ///< In the surface.
  };

  std::vector<Patch> patches_;
  std::size_t vertex_count_ = 0;
};

/// The piece of a cloth that is drawn in place of a mesh; its cloth is no_index if there is none.
struct MeshCloth {
  Index cloth = no_index;
  Index first_vertex = 0;
};

[[nodiscard]] MeshCloth cloth_on(const Blueprint& blueprint, Index mesh);

}  // namespace flounce::clipping
