#include "flounce/skinning.hpp"

#include <algorithm>
#include <tuple>

#include "base/arena.hpp"
#include "base/math.hpp"
#include "model/skin_blending.hpp"

namespace flounce {
namespace {

void add_offsets(std::span<glm::vec3> sums, std::span<const glm::vec3> terms) {
  for (std::size_t i = 0; i < std::min(sums.size(), terms.size()); ++i) {
    sums[i] += terms[i];
  }
}

template <typename Value>
void add_morphs(const Mesh& mesh, SparseVector<Value> MorphTarget::* part,
                std::span<const float> weights, std::span<Value> sums) {
  for (const MorphTarget& target : mesh.morph_targets) {
    if (!sums.empty() && target.morph < weights.size() && weights[target.morph] != 0.0F) {
      for (const auto& [vertex, offset] : (target.*part).entries()) {
        sums[vertex] += offset * weights[target.morph];
      }
    }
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
  add_morphs(mesh, &MorphTarget::positions, pose.morph_weights, positions);
  add_morphs(mesh, &MorphTarget::normals, pose.morph_weights, normals);
  add_offsets(positions, pose.offsets.positions);
  add_offsets(normals, pose.offsets.normals);

  auto spherical = mesh.spherical_vertices.begin();
  auto dual = mesh.dual_quaternion_vertices.begin();
  const bool is_linear = mesh.spherical_vertices.empty() && mesh.dual_quaternion_vertices.empty();
  const auto take_scratch = [&](Arena& arena) {
    return std::tuple{arena.take<glm::mat4x3>(mesh.skin.size()),
                      arena.take<StretchAndRotation>(is_linear ? 0 : mesh.skin.size())};
  };
  Arena counter;
  take_scratch(counter);
  Arena arena(thread_scratch(counter.used()));
  const auto [palette, split] = take_scratch(arena);
  std::ranges::transform(mesh.skin, palette.begin(), [&](const SkinBone& skin) {
    return glm::mat4x3(pose.bone_matrices[skin.bone] * skin.inverse_bind);
  });
  for (std::size_t bone = 0; bone < split.size(); ++bone) {
    split[bone] = split_rotation(glm::mat3(palette[bone]));
  }
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    glm::mat4x3 matrix;
    if (spherical != mesh.spherical_vertices.end() && spherical->vertex == vertex) {
      matrix = blend_spherically(*spherical++, palette, split);
    } else if (dual != mesh.dual_quaternion_vertices.end() && *dual == vertex) {
      matrix = blend_dual_quaternions(mesh.influences_of(*dual++), palette, split);
    } else {
      matrix = blend_linearly(mesh.influences_of(vertex), palette);
    }
    positions[vertex] = matrix * glm::vec4(positions[vertex], 1.0F);
    if (!normals.empty()) {
      normals[vertex] = transform_normal(matrix, normals[vertex]);
    }
  }
}

void morph_uvs(const Mesh& mesh, std::span<const float> morph_weights, std::span<glm::vec2> uvs) {
  std::ranges::copy(mesh.uvs, uvs.begin());
  add_morphs(mesh, &MorphTarget::uvs, morph_weights, uvs);
}

}  // namespace flounce
