#include "flounce/skinning.hpp"

#include <algorithm>
#include <glm/mat4x3.hpp>

#include "base/arena.hpp"
#include "base/math.hpp"

namespace flounce {
namespace {

void add_scaled(std::span<glm::vec3> sums, std::span<const glm::vec3> terms, float weight) {
  for (std::size_t i = 0; i < std::min(sums.size(), terms.size()); ++i) {
    sums[i] += terms[i] * weight;
  }
}

/// Normals go by the inverse transpose; the cofactors give its direction with no division.
glm::vec3 transform_normal(const glm::mat4x3& matrix, const glm::vec3& normal) {
  const glm::mat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                            glm::cross(matrix[0], matrix[1]));
  const glm::vec3 turned = cofactors * normal;
  const float size = std::max({std::abs(turned.x), std::abs(turned.y), std::abs(turned.z)});
  const float handedness = glm::dot(matrix[0], cofactors[0]);
  return size > 0.0F ? glm::normalize(turned / std::copysign(size, handedness)) : normal;
}

}  // namespace

std::vector<Transform> rest_pose(const Model& model) {
  std::vector<Transform> pose(model.bones.size());
  std::ranges::transform(model.bones, pose.begin(), &Bone::rest);
  return pose;
}

void model_matrices(const Model& model, std::span<const Transform> pose,
                    std::span<glm::mat4> matrices) {
  for (std::size_t bone = 0; bone < model.bones.size(); ++bone) {
    const Index parent = model.bones[bone].parent;
    const glm::mat4 local = to_matrix(pose[bone]);
    matrices[bone] = parent == no_index ? local : matrices[parent] * local;
  }
}

void skin_mesh(const Mesh& mesh, const SkinPose& pose, std::span<glm::vec3> positions,
               std::span<glm::vec3> normals) {
  std::ranges::copy(mesh.positions, positions.begin());
  if (!normals.empty()) {
    std::ranges::copy(mesh.normals, normals.begin());
  }
  for (const MorphTarget& target : mesh.morph_targets) {
    if (target.morph < pose.morph_weights.size() && pose.morph_weights[target.morph] != 0.0F) {
      add_scaled(positions, target.positions, pose.morph_weights[target.morph]);
      add_scaled(normals, target.normals, pose.morph_weights[target.morph]);
    }
  }
  add_scaled(positions, pose.offsets.positions, 1.0F);
  add_scaled(normals, pose.offsets.normals, 1.0F);

  Arena arena(thread_scratch(mesh.skin.size() * sizeof(glm::mat4x3)));
  const std::span<glm::mat4x3> palette = arena.take<glm::mat4x3>(mesh.skin.size());
  std::ranges::transform(mesh.skin, palette.begin(), [&](const SkinBone& skin) {
    return glm::mat4x3(pose.bone_matrices[skin.bone] * skin.inverse_bind);
  });
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    glm::mat4x3 matrix(0.0F);
    for (const Influence& influence : mesh.influences_of(vertex)) {
      matrix += palette[influence.skin_bone] * influence.weight;
    }
    positions[vertex] = matrix * glm::vec4(positions[vertex], 1.0F);
    if (!normals.empty()) {
      normals[vertex] = transform_normal(matrix, normals[vertex]);
    }
  }
}

}  // namespace flounce
