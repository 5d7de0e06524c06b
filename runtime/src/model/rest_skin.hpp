#pragma once

#include <span>
#include <vector>

#include "model/bone_frame.hpp"

namespace flounce {

struct SkinVertex {
  Index mesh = 0;
  Index index = 0;          ///< In its mesh.
  Index place = 0;          ///< One vertex that stands for all at its position.
  glm::mat3 linear{1.0F};   ///< From bind space to rest space.
  glm::vec3 normal{0.0F};   ///< As modelled.
  glm::vec3 outward{0.0F};  ///< The mean normal of all vertices at its place.
};

/// Some of a model's meshes as one surface, skinned to the rest pose and welded at the seams.
struct RestSkin {
  std::vector<glm::vec3> positions;
  std::vector<SkinVertex> vertices;
  std::vector<glm::uvec3> triangles;
};

/// Vertices closer than this are at one place; m.
inline constexpr float weld_distance = 1e-5F;

/// For each point, one that stands for all at its position.
[[nodiscard]] std::vector<Index> weld(std::span<const glm::vec3> positions);

[[nodiscard]] RestSkin rest_skin(const Model& model, std::span<const BoneFrame> rest,
                                 std::span<const Index> meshes);

[[nodiscard]] std::vector<float> rest_morph_weights(const Model& model);

/// The matrix's inverse, or `fallback` if it has none.
[[nodiscard]] glm::mat3 inverse_or(const glm::mat3& matrix, const glm::mat3& fallback);

}  // namespace flounce
