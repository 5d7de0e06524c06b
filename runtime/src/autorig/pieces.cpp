#include "autorig/pieces.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "model/bone_words.hpp"

namespace flounce::rigging {

RestSkin whole_skin(const Model& model) {
  std::vector<Index> meshes(model.meshes.size());
  std::iota(meshes.begin(), meshes.end(), Index{0});
  return rest_skin(model, rest_frames(model), meshes);
}

std::string material_of(const Model& model, Index mesh) {
  const Index material = model.meshes[mesh].material;
  return material == no_index ? "" : model.materials[material].name;
}

Role role_of_mesh(const Model& model, Index mesh) {
  const Index node = model.meshes[mesh].node;
  const Role role = node == no_index ? Role::unknown : role_of_name(model.bones[node].name);
  return swings(role) ? role : role_of_name(material_of(model, mesh));
}

bool is_bare(const Model& model, Index mesh) {
  return std::ranges::any_of(
      split_bone_name(material_of(model, mesh)), [](const std::string& word) {
        return word == "skin" || word == "face" || word.starts_with("肌") || word.starts_with("顔");
      });
}

std::string word_for(Role role) {
  constexpr std::array words{"hair", "tail", "ears", "skirt", "sleeve", "cape", "ribbon"};
  return swings(role) ? words[static_cast<std::size_t>(role) - static_cast<std::size_t>(Role::hair)]
                      : "cloth";
}

std::vector<bool> meshes_of_material(const Model& model, const std::string& name) {
  std::vector<bool> meshes(model.meshes.size());
  for (Index mesh = 0; mesh < meshes.size(); ++mesh) {
    meshes[mesh] = name.empty() || material_of(model, mesh) == name;
  }
  return meshes;
}

std::vector<Piece> pieces_of(const RestSkin& skin, const std::vector<bool>& meshes) {
  DisjointSets sets(skin.vertices.size());
  for (const glm::uvec3& corners : skin.triangles) {
    if (meshes[skin.vertices[corners.x].mesh]) {
      sets.join(skin.vertices[corners.x].place, skin.vertices[corners.y].place);
      sets.join(skin.vertices[corners.x].place, skin.vertices[corners.z].place);
    }
  }
  std::map<Index, Index> slots;
  std::vector<Piece> pieces;
  std::vector<Index> counts(meshes.size());
  for (const glm::uvec3& corners : skin.triangles) {
    const Index mesh = skin.vertices[corners.x].mesh;
    if (!meshes[mesh]) {
      continue;
    }
    const auto [slot, is_new] =
        slots.try_emplace(sets.find(skin.vertices[corners.x].place), pieces.size());
    Piece& piece = is_new ? pieces.emplace_back() : pieces[slot->second];
    piece.triangles.push_back(corners);
    piece.sources.push_back({mesh, counts[mesh]++});
    for (const Index vertex : {corners.x, corners.y, corners.z}) {
      piece.vertices.push_back(vertex);
      piece.box.include(skin.positions[vertex]);
    }
  }
  return pieces;
}

glm::vec3 point_of(const Piece& piece, const RestSkin& skin) {
  const auto height = [&](Index vertex) { return skin.positions[vertex].y; };
  const glm::vec3& lowest = skin.positions[std::ranges::min(piece.vertices, {}, height)];
  return {to_digits(lowest.x, 5), to_digits(lowest.y, 5), to_digits(lowest.z, 5)};
}

const glm::uvec3& SkinPieces::corners_of(MeshTriangle triangle) const {
  std::size_t first = 0;
  for (const Mesh& mesh : std::span(model_.meshes).first(triangle.mesh)) {
    first += mesh.triangles.size();
  }
  return skin_.triangles[first + triangle.triangle];
}

float SkinPieces::area_of(const glm::uvec3& corners) const {
  const glm::vec3& first = skin_.positions[corners.x];
  return glm::length(
             glm::cross(skin_.positions[corners.y] - first, skin_.positions[corners.z] - first)) /
         2.0F;
}

const std::vector<Piece>& SkinPieces::among(const std::string& material) {
  const auto [known, is_new] = pieces_.try_emplace(material);
  if (is_new) {
    known->second = pieces_of(skin_, meshes_of_material(model_, material));
  }
  return known->second;
}

const Piece& SkinPieces::with(MeshTriangle triangle, const std::string& material) {
  return *std::ranges::find_if(among(material), [&](const Piece& piece) {
    return std::ranges::binary_search(piece.sources, triangle);
  });
}

Surface::Surface(std::vector<glm::uvec3> triangles, std::span<const glm::vec3> points)
    : tree_(std::move(triangles), points) {
  tree_.refit(points, pose_);
}

std::optional<glm::vec3> Surface::nearest(const glm::vec3& place, float reach) const {
  const TrianglePoint point = tree_.nearest(pose_, place, reach, [](const auto&) { return true; });
  return point.triangle == no_index
             ? std::nullopt
             : std::optional(tree_.corners(pose_, point.triangle) * point.barycentric);
}

Anatomy body_under(Anatomy anatomy, const Surface& garment, float top) {
  for (BoneFacts& bone : anatomy.bones) {
    std::erase_if(bone.skin, [&](const SkinPatch& patch) {
      return patch.point.y < top && garment.nearest(patch.point, 10.0F * weld_distance);
    });
  }
  return anatomy;
}

}  // namespace flounce::rigging
