#include "stage/moved_surfaces.hpp"

#include <algorithm>
#include <map>

namespace flounce {
namespace {

/// A mesh, or the piece of cloth that is shown in its place.
struct Primitive {
  std::span<const glm::vec3> positions;
  std::span<const glm::uvec3> triangles;
};

void append(const Primitive& primitive, MovedSurface& surface) {
  for (const glm::uvec3& triangle : primitive.triangles) {
    surface.triangles.push_back(triangle + static_cast<Index>(surface.positions.size()));
  }
  surface.positions.insert(surface.positions.end(), primitive.positions.begin(),
                           primitive.positions.end());
}

}  // namespace

std::vector<MovedSurface> moved_surfaces(const Character& character,
                                         std::span<const glm::mat4> bones,
                                         std::span<const float> morph_weights) {
  const Blueprint& blueprint = character.blueprint();
  const std::vector<Mesh>& meshes = blueprint.model().meshes;
  std::vector<MovedSurface> surfaces;
  const auto find = [&](const std::string& name) {
    return std::ranges::find(surfaces, name, &MovedSurface::name);
  };
  const auto note = [&](Index mesh) {
    if (find(meshes[mesh].name) == surfaces.end()) {
      surfaces.push_back({meshes[mesh].name});
    }
  };
  std::ranges::for_each(blueprint.soft_meshes(), note);

  std::map<Index, Primitive> cloth_meshes;
  std::vector<MovedSurface> grids;
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    for (const ClothPiece& piece : blueprint.cloth_mesh(cloth).pieces) {
      const Primitive primitive{
          character.cloth_vertices(cloth).positions.subspan(piece.first_vertex, piece.vertex_count),
          piece.mesh == no_index || blueprint.cloths()[cloth].subdivide > 0
              ? piece.triangles
              : meshes[piece.mesh].triangles};  // A piece may have only its share of them.
      if (piece.mesh == no_index) {
        append(primitive, grids.emplace_back(MovedSurface{blueprint.cloths()[cloth].name}));
      } else {
        cloth_meshes[piece.mesh] = primitive;
        note(piece.mesh);
      }
    }
  }

  std::vector<glm::vec3> skinned;
  for (Index index = 0; index < meshes.size(); ++index) {
    const auto surface = find(meshes[index].name);
    if (const auto cloth = cloth_meshes.find(index); cloth != cloth_meshes.end()) {
      append(cloth->second, *surface);
    } else if (surface != surfaces.end()) {
      skinned.resize(meshes[index].positions.size());
      skin_mesh(meshes[index], {bones, morph_weights, character.vertex_offsets(index)}, skinned);
      append({skinned, meshes[index].triangles}, *surface);
    }
  }
  for (MovedSurface& grid : grids) {
    while (find(grid.name) != surfaces.end()) {  // A mesh has the name, and a key must not repeat.
      grid.name += " (grid)";
    }
    surfaces.push_back(std::move(grid));
  }
  return surfaces;
}

}  // namespace flounce
