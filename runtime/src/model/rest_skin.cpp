#include "model/rest_skin.hpp"

#include <algorithm>
#include <numeric>

#include "model/skin_blending.hpp"

namespace flounce {
namespace {

void append_mesh(const Model& model, std::span<const BoneFrame> rest, Index mesh_index,
                 RestSkin& skin) {
  const Mesh& mesh = model.meshes[mesh_index];
  std::vector<glm::mat4x3> palette;
  for (const auto& [bone, inverse_bind] : mesh.skin) {
    const glm::mat3& axes = rest[bone].linear;
    palette.push_back(glm::mat4x3(axes[0], axes[1], axes[2], rest[bone].position) * inverse_bind);
  }
  const auto first = static_cast<Index>(skin.vertices.size());
  for (Index vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const glm::mat4x3 matrix = blend_linearly(mesh.influences_of(vertex), palette);
    glm::vec3 position = mesh.positions[vertex];
    for (const MorphTarget& target : mesh.morph_targets) {
      if (const float weight = model.morphs[target.morph].rest_weight; weight != 0.0F) {
        position += target.positions[vertex] * weight;
      }
    }
    const glm::mat3 linear(matrix);
    const glm::vec3 normal = mesh.normals[vertex] * inverse_or(linear, glm::mat3(1.0F));
    skin.positions.push_back(matrix * glm::vec4(position, 1.0F));
    skin.vertices.push_back({.mesh = mesh_index,
                             .index = vertex,
                             .linear = linear,
                             .normal = direction_or(normal, {0.0F, 1.0F, 0.0F})});
  }
  for (const glm::uvec3& triangle : mesh.triangles) {
    skin.triangles.push_back(triangle + first);
  }
}

}  // namespace

std::vector<float> rest_morph_weights(const Model& model) {
  std::vector<float> weights(model.morphs.size());
  std::ranges::transform(model.morphs, weights.begin(), &Morph::rest_weight);
  return weights;
}

glm::mat3 inverse_or(const glm::mat3& matrix, const glm::mat3& fallback) {
  return std::abs(glm::determinant(matrix)) > 1e-30F ? glm::inverse(matrix) : fallback;
}

// Sweeps along a direction that no modeller aligns with, so that few points are level.
std::vector<Index> weld(std::span<const glm::vec3> positions) {
  const glm::vec3 sweep = glm::normalize(glm::vec3(0.5377F, 0.6913F, 0.4826F));
  std::vector<std::pair<float, Index>> heights;
  heights.reserve(positions.size());
  for (const glm::vec3& position : positions) {
    heights.emplace_back(is_finite(position) ? glm::dot(position, sweep) : 0.0F, heights.size());
  }
  std::ranges::sort(heights);
  std::vector<Index> places(positions.size());
  std::iota(places.begin(), places.end(), Index{0});
  for (std::size_t low = 0; low < heights.size(); ++low) {
    const auto [height, point] = heights[low];
    if (places[point] != point) {
      continue;
    }
    for (std::size_t high = low + 1;
         high < heights.size() && heights[high].first - height <= weld_distance; ++high) {
      const Index other = heights[high].second;
      if (glm::distance(positions[places[other]], positions[point]) <= weld_distance) {
        places[other] = point;
      }
    }
  }
  return places;
}

RestSkin rest_skin(const Model& model, std::span<const BoneFrame> rest,
                   std::span<const Index> meshes) {
  RestSkin skin;
  for (const Index mesh : meshes) {
    append_mesh(model, rest, mesh, skin);
  }
  const std::vector<Index> places = weld(skin.positions);
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    skin.vertices[vertex].place = places[vertex];
    skin.positions[vertex] = skin.positions[places[vertex]];
  }
  std::vector<glm::vec3> sums(skin.vertices.size(), glm::vec3(0.0F));
  for (const SkinVertex& vertex : skin.vertices) {
    sums[vertex.place] += vertex.normal;
  }
  for (SkinVertex& vertex : skin.vertices) {
    vertex.outward = direction_or(sums[vertex.place], skin.vertices[vertex.place].normal);
  }
  return skin;
}

}  // namespace flounce
