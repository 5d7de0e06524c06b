#include "model/rest_size.hpp"

#include <vector>

#include "base/bounding_box.hpp"
#include "flounce/skinning.hpp"

namespace flounce {

float rest_size(const Model& model) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  BoundingBox box;
  std::vector<glm::vec3> points;
  for (const Mesh& mesh : model.meshes) {
    points.resize(mesh.positions.size());
    skin_mesh(mesh, {.bone_matrices = matrices}, points);
    for (const glm::vec3& point : points) {
      box.include(point);
    }
  }
  // Cameras and lights are nodes too, so bones count only where there is no skin to measure.
  if (model.meshes.empty()) {
    for (const glm::mat4& bone : matrices) {
      box.include(bone[3]);
    }
  }
  return box.longest_side();
}

}  // namespace flounce
