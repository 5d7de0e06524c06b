#include "bake/soft_meshes.hpp"

#include <algorithm>
#include <map>

#include "base/math.hpp"
#include "flounce/skinning.hpp"
#include "model/loose_mesh.hpp"

namespace flounce {
namespace {

/// Undoes the halvings, each of which made four triangles of one: three corners, then the middle.
std::vector<glm::uvec2> parents_in(const ClothPiece& piece, const Mesh& mesh) {
  const std::size_t own = mesh.positions.size();
  std::vector<glm::uvec2> parents(piece.vertex_count - own);
  std::vector<glm::uvec3> triangles = piece.triangles;
  while (triangles.size() > mesh.triangles.size()) {
    for (std::size_t index = 0; index < triangles.size() / 4; ++index) {
      const std::span<const glm::uvec3> quarters(&triangles[4 * index], 4);
      const glm::uvec3 whole(quarters[0].x, quarters[1].y, quarters[2].z);
      for (int edge = 0; edge < 3; ++edge) {
        parents.at(quarters[3][edge] - own) = {whole[edge], whole[(edge + 1) % 3]};
      }
      triangles[index] = whole;
    }
    triangles.resize(triangles.size() / 4);
  }
  return parents;
}

/// Keeps to the sets of four that the mesh had, since many players read only the first.
std::vector<Influence> mean_influences(const std::vector<Influence>& first,
                                       const std::vector<Influence>& second, std::size_t most) {
  std::map<Index, float> sums;
  for (const std::vector<Influence>* end : {&first, &second}) {
    for (const Influence& influence : *end) {
      sums[influence.skin_bone] += influence.weight / 2.0F;
    }
  }
  std::vector<Influence> mean;
  mean.reserve(sums.size());
  for (const auto& [skin_bone, weight] : sums) {
    mean.push_back({skin_bone, weight});
  }
  std::ranges::stable_sort(mean, std::greater(), &Influence::weight);
  mean.resize(std::min(mean.size(), most));
  return mean;
}

void subdivide(SoftMesh& soft, const ClothPiece& piece) {
  soft.parents = parents_in(piece, soft.shape);
  if (soft.parents.empty()) {
    return;
  }
  LooseMesh loose{std::move(soft.shape)};
  Mesh& mesh = loose.mesh;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::span<const Influence> own = mesh.influences_of(vertex);
    loose.weights.emplace_back(own.begin(), own.end());
  }
  const std::size_t most = (mesh.influences_per_vertex + 3) / 4 * 4;
  for (const glm::uvec2& pair : soft.parents) {
    loose.weights.push_back(mean_influences(loose.weights[pair.x], loose.weights[pair.y], most));
  }
  mesh.influences.clear();
  mesh.triangles = piece.triangles;
  add_middles(mesh.positions, soft.parents);
  add_middles(mesh.normals, soft.parents);
  add_middles(mesh.uvs, soft.parents);
  add_middles(mesh.colors, soft.parents);
  const auto add_offsets = [&](auto& offsets) {
    auto values = offsets.dense();
    add_middles(values, soft.parents);
    offsets = values;
  };
  for (MorphTarget& target : mesh.morph_targets) {
    add_offsets(target.positions);
    add_offsets(target.normals);
    add_offsets(target.uvs);
  }
  soft.shape = finish_mesh(std::move(loose), Welding::keep_numbering);
}

Mesh grid_shape(const Model& model, const std::string& name, const ClothGrid& grid,
                const ClothMesh& cloth) {
  const Index bone = grid.bone.empty() ? no_index : *find_bone(model, grid.bone);
  std::vector<glm::mat4> rest(model.bones.size());
  model_matrices(model, rest_pose(model), rest);
  const glm::dmat4 holder = bone == no_index ? glm::mat4(1.0F) : rest[bone];
  Mesh mesh{
      .name = name, .node = bone, .uvs = cloth.uvs, .triangles = cloth.pieces.front().triangles};
  for (const glm::vec3& position : cloth.rest_positions) {
    mesh.positions.emplace_back(solve_point(holder, position));
  }
  return finish_mesh({std::move(mesh)}, Welding::keep_numbering);
}

}  // namespace

std::vector<SoftGroup> find_soft_groups(const Blueprint& blueprint) {
  const Model& model = blueprint.model();
  std::map<Index, SoftMesh> meshes;
  for (const Index mesh : blueprint.soft_meshes()) {
    meshes[mesh] = {mesh, model.meshes[mesh]};
  }
  std::vector<SoftGroup> groups;
  for (Index index = 0; index < blueprint.cloths().size(); ++index) {
    const Cloth& cloth = blueprint.cloths()[index];
    const ClothMesh& drawn = blueprint.cloth_mesh(index);
    if (cloth.grid) {
      groups.push_back(
          {SoftMesh{.shape = grid_shape(model, cloth.name, *cloth.grid, drawn), .cloth = index}});
      continue;
    }
    for (const ClothPiece& piece : drawn.pieces) {
      meshes[piece.mesh] = {piece.mesh, model.meshes[piece.mesh], {}, index, piece.first_vertex};
      subdivide(meshes[piece.mesh], piece);
    }
  }
  std::map<std::pair<Index, std::string>, std::size_t> places;
  for (auto& [index, soft] : meshes) {
    const auto [place, is_new] =
        places.try_emplace({soft.shape.node, soft.shape.name}, groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(std::move(soft));
  }
  return groups;
}

// Damped least squares: x = (AᵀA + εI)⁻¹ Aᵀ (p − t).
glm::dvec3 solve_point(const glm::dmat4& matrix, const glm::dvec3& point) {
  const glm::dmat3 axes(matrix);
  const glm::dmat3 square = glm::transpose(axes) * axes;
  const double damping = 1e-10 * (square[0][0] + square[1][1] + square[2][2]) + 1e-30;
  return glm::inverse(square + glm::dmat3(damping)) * ((point - glm::dvec3(matrix[3])) * axes);
}

}  // namespace flounce
