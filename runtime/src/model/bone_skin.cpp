#include "model/bone_skin.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "flounce/skinning.hpp"
#include "model/mesh_subset.hpp"

namespace flounce {
namespace {

/// Each triangle gives a third of its area to the main bone of each corner, so that a finely
/// meshed face counts for no more than a coarse back of the head.
void add_mesh(const Mesh& mesh, std::span<const glm::mat4> matrices, float unit, BoneSkin& skin) {
  std::vector<glm::vec3> points(mesh.positions.size());
  skin_mesh(mesh, {matrices}, points);
  for (const glm::uvec3& corners : mesh.triangles) {
    const glm::mat3 at = glm::mat3(points[corners.x], points[corners.y], points[corners.z]) * unit;
    const float third = glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) / 6.0F;
    const glm::vec3 middle = (at[0] + at[1] + at[2]) / 3.0F;
    const auto main_bone = [&](int corner) {
      const std::span influences = mesh.influences_of(corners[corner % 3]);
      return mesh.skin[std::ranges::max(influences, {}, &Influence::weight).skin_bone].bone;
    };
    for (int corner = 0; corner < 3 && third > 0.0F && std::isfinite(third); ++corner) {
      skin.patches[main_bone(corner)].push_back({(at[corner] + middle) / 2.0F, third});
      if (main_bone(corner) != main_bone(corner + 1)) {
        const glm::vec3 crossing = (at[corner] + at[(corner + 1) % 3]) / 2.0F;
        skin.seams.push_back({{main_bone(corner), main_bone(corner + 1)},
                              crossing,
                              glm::distance(crossing, middle)});
      }
    }
  }
}

}  // namespace

BoneSkin bone_skin(const Model& model, float unit) {
  BoneSkin skin;
  skin.patches.resize(model.bones.size());
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  for (const Mesh& mesh : model.meshes) {
    if (is_visible(model, mesh)) {
      add_mesh(mesh, matrices, unit, skin);
    }
  }
  return skin;
}

float quantile(std::vector<Measured> measures, float fraction) {
  std::ranges::stable_sort(measures, {}, &Measured::value);
  double left = 0.0;
  for (const Measured& measure : measures) {
    left += measure.area * fraction;
  }
  for (const Measured& measure : measures) {
    left -= measure.area;
    if (left <= 0.0) {
      return measure.value;
    }
  }
  return measures.empty() ? 0.0F : measures.back().value;
}

}  // namespace flounce
