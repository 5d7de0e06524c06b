#include "model/rest_size.hpp"

#include <vector>

#include "base/bounding_box.hpp"
#include "flounce/skinning.hpp"

namespace flounce {

std::vector<glm::vec3> rest_vertices(const Model& model) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  std::vector<glm::vec3> vertices;
  for (const Mesh& mesh : model.meshes) {
    vertices.resize(vertices.size() + mesh.positions.size());
    skin_mesh(mesh, {.bone_matrices = matrices}, std::span(vertices).last(mesh.positions.size()));
  }
  return vertices;
}

std::vector<glm::vec3> rest_joints(const Model& model) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  std::vector<glm::vec3> joints;
  joints.reserve(matrices.size());
  for (const glm::mat4& matrix : matrices) {
    joints.emplace_back(matrix[3]);
  }
  return joints;
}

float rest_size(const Model& model) {
  // Cameras and lights are nodes too, so bones count only where there is no skin to measure.
  BoundingBox box;
  for (const glm::vec3& point : model.meshes.empty() ? rest_joints(model) : rest_vertices(model)) {
    box.include(point);
  }
  return box.longest_side();
}

}  // namespace flounce
