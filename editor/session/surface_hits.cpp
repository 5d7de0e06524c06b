#define GLM_ENABLE_EXPERIMENTAL
#include "session/surface_hits.hpp"

#include <algorithm>
#include <glm/gtx/intersect.hpp>

#include "renderer/cloth_drawing.hpp"
#include "session/world_pose.hpp"

namespace flounce::editor {
namespace {

/// For each of a mesh's vertices, whether a cloth has it.
std::vector<bool> vertices_in_cloth(const Blueprint& blueprint, Index mesh) {
  std::vector<bool> taken(blueprint.model().meshes[mesh].positions.size());
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    const ClothMesh& drawn = blueprint.cloth_mesh(cloth);
    const auto piece = std::ranges::find(drawn.pieces, mesh, &ClothPiece::mesh);
    for (Index vertex = 0; piece != drawn.pieces.end() && vertex < taken.size(); ++vertex) {
      taken[vertex] =
          taken[vertex] || !std::ranges::binary_search(drawn.outside, piece->first_vertex + vertex);
    }
  }
  return taken;
}

}  // namespace

bool NearestHit::improves(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  glm::dvec2 found(0.0);
  double along = 0.0;
  if (!glm::intersectRayTriangle(ray.origin, ray.direction, a, b, c, found, along) ||
      along <= 0.0 || along >= distance) {
    return false;
  }
  distance = along;
  weights = found;
  return true;
}

glm::vec3 NearestHit::among(std::span<const glm::vec3> values, const glm::uvec3& corners) const {
  return glm::mat3(values[corners.x], values[corners.y], values[corners.z]) *
         glm::vec3(1.0 - weights.x - weights.y, weights);
}

std::optional<SkinHit> hit_skin(const Stage& stage, const Ray& ray) {
  const WorldPose pose(stage);
  const glm::dmat4 to_model = glm::inverse(pose.to_world());
  NearestHit hit{
      {to_model * glm::dvec4(ray.origin, 1.0), to_model * glm::dvec4(ray.direction, 0.0)}};
  std::optional<SkinHit> best;
  std::vector<glm::vec3> skin;
  const Blueprint& blueprint = stage.characters().front().blueprint();
  for (Index index = 0; index < blueprint.model().meshes.size(); ++index) {
    const Mesh& mesh = blueprint.model().meshes[index];
    if (mesh.material != no_index && is_clear(blueprint.model().materials[mesh.material])) {
      continue;
    }
    const std::vector<bool> in_cloth = vertices_in_cloth(blueprint, index);
    skin.resize(mesh.positions.size());
    skin_mesh(mesh, {pose.in_model(), stage.input(0).morph_weights}, skin);
    for (Index triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
      const glm::uvec3& corners = mesh.triangles[triangle];
      if ((in_cloth[corners.x] && in_cloth[corners.y] && in_cloth[corners.z]) ||
          !hit.improves(skin[corners.x], skin[corners.y], skin[corners.z])) {
        continue;
      }
      const SkinBone& main =
          mesh.skin[std::ranges::max(mesh.influences_of(corners.x), {}, &Influence::weight)
                        .skin_bone];
      const glm::vec3 in_bone(main.inverse_bind *
                              glm::vec4(hit.among(mesh.positions, corners), 1.0F));
      best = SkinHit{ray.origin + ray.direction * hit.distance,
                     main.bone,
                     in_bone * pose.rest_scale(main.bone),
                     {index, triangle}};
    }
  }
  return best;
}

std::optional<ClothHit> hit_cloth(const Stage& stage, const Ray& ray,
                                  const std::optional<SkinHit>& skin) {
  const Character& character = stage.characters().front();
  NearestHit hit{ray};
  if (skin) {
    hit.distance = glm::distance(ray.origin, skin->position);
  }
  std::optional<ClothHit> best;
  for (Index cloth = 0; cloth < character.blueprint().cloths().size(); ++cloth) {
    const ClothMesh& mesh = character.blueprint().cloth_mesh(cloth);
    const std::vector<glm::dvec3> points = cloth_points(character, cloth);
    for (const glm::uvec3& corners : own_triangles(mesh)) {
      if (hit.improves(points[corners.x], points[corners.y], points[corners.z])) {
        best = ClothHit{cloth, hit.position(),
                        hit.among(character.cloth_vertices(cloth).normals, corners),
                        hit.among(mesh.rest_positions, corners)};
      }
    }
  }
  return best;
}

}  // namespace flounce::editor
