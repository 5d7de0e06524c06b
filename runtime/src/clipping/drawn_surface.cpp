#include "clipping/drawn_surface.hpp"

#include <algorithm>

#include "model/mesh_subset.hpp"

namespace flounce::clipping {
namespace {

void pick(std::span<const glm::vec3> all, std::span<const Index> vertices,
          std::span<glm::vec3> picked) {
  std::ranges::transform(vertices, picked.begin(), [&](Index vertex) { return all[vertex]; });
}

}  // namespace

MeshCloth cloth_on(const Blueprint& blueprint, Index mesh) {
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    const std::vector<ClothPiece>& pieces = blueprint.cloth_mesh(cloth).pieces;
    if (const auto piece = std::ranges::find(pieces, mesh, &ClothPiece::mesh);
        piece != pieces.end()) {
      return {cloth, piece->first_vertex};
    }
  }
  return {};
}

std::vector<Drawable> find_drawables(const Blueprint& blueprint, bool own_pieces) {
  const Model& model = blueprint.model();
  std::vector<Drawable> drawables;
  for (Index cloth = 0; own_pieces && cloth < blueprint.cloths().size(); ++cloth) {
    for (const ClothPiece& piece : blueprint.cloth_mesh(cloth).pieces) {
      if (piece.mesh == no_index || blueprint.cloths()[cloth].subdivide > 0) {
        drawables.push_back(
            {piece.mesh, cloth, piece.first_vertex, piece.vertex_count, piece.triangles});
      }
    }
  }
  for (Index mesh = 0; mesh < model.meshes.size(); ++mesh) {
    if (std::ranges::count(drawables, mesh, &Drawable::mesh) == 0) {
      drawables.push_back({.mesh = mesh,
                           .vertex_count = model.meshes[mesh].positions.size(),
                           .triangles = model.meshes[mesh].triangles});
    }
  }
  std::erase_if(drawables, [&](const Drawable& each) {
    return each.mesh != no_index && !is_visible(model, model.meshes[each.mesh]);
  });
  return drawables;
}

std::vector<glm::uvec3> DrawnSurface::add(const Model& model, const Drawable& drawable,
                                          std::vector<glm::uvec3> triangles) {
  if (triangles.empty()) {
    return {};
  }
  std::vector<Index> places(drawable.vertex_count, no_index);
  for (const glm::uvec3& triangle : triangles) {
    places[triangle.x] = places[triangle.y] = places[triangle.z] = 0;
  }
  Patch& patch = patches_.emplace_back(Patch{drawable.mesh, drawable.cloth, {}, {}, vertex_count_});
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] == 0) {
      places[vertex] = static_cast<Index>(vertex_count_++);
      patch.vertices.push_back(drawable.first_vertex + vertex);
    }
  }
  if (drawable.cloth == no_index) {
    patch.subset = mesh_subset(model.meshes[drawable.mesh], patch.vertices);
  }
  for (glm::uvec3& triangle : triangles) {
    triangle = {places[triangle.x], places[triangle.y], places[triangle.z]};
  }
  return triangles;
}

void DrawnSurface::place_animated(const Character& character, const SkinPose& pose,
                                  std::vector<glm::vec3>& points) const {
  points.resize(vertex_count_);
  std::vector<glm::vec3> targets;
  for (const Patch& patch : patches_) {
    const std::span own = std::span(points).subspan(patch.first, patch.vertices.size());
    if (patch.cloth == no_index) {
      skin_mesh(patch.subset, pose, own);
    } else {
      character.cloth_targets(patch.cloth, targets);
      pick(targets, patch.vertices, own);
    }
  }
}

void DrawnSurface::place_shown(const Character& character, const SkinPose& pose,
                               std::vector<glm::vec3>& points) const {
  points.resize(vertex_count_);
  for (const Patch& patch : patches_) {
    const std::span own = std::span(points).subspan(patch.first, patch.vertices.size());
    const auto [cloth, first_vertex] = patch.cloth != no_index
                                           ? MeshCloth{patch.cloth}
                                           : cloth_on(character.blueprint(), patch.mesh);
    if (cloth == no_index) {
      skin_mesh(patch.subset, pose, own);
    } else {
      pick(character.cloth_vertices(cloth).positions.subspan(first_vertex), patch.vertices, own);
    }
  }
}

}  // namespace flounce::clipping
