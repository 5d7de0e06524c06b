#pragma once

#include <glm/mat4x3.hpp>
#include <span>

#include "flounce/model.hpp"

// The ways to blend a vertex's bones into one matrix. A palette has an entry for each of
// Mesh::skin.
namespace flounce {

[[nodiscard]] inline glm::mat4x3 blend_linearly(std::span<const Influence> influences,
                                                std::span<const glm::mat4x3> palette) {
  glm::mat4x3 matrix(0.0F);
  for (const Influence& influence : influences) {
    matrix += palette[influence.skin_bone] * influence.weight;
  }
  return matrix;
}

/// A palette's matrix as a stretch, then a rotation. Only the rotations blend on the sphere.
struct StretchAndRotation {
  glm::mat3 stretch;
  glm::quat rotation;
};

[[nodiscard]] StretchAndRotation split_rotation(const glm::mat3& matrix);

/// MMD's SDEF.
[[nodiscard]] glm::mat4x3 blend_spherically(const SphericalVertex& vertex,
                                            std::span<const glm::mat4x3> palette,
                                            std::span<const StretchAndRotation> split);

/// Kavan, Collins, Žára and O'Sullivan, Geometric Skinning with Approximate Dual Quaternion
/// Blending, 2008.
[[nodiscard]] glm::mat4x3 blend_dual_quaternions(std::span<const Influence> influences,
                                                 std::span<const glm::mat4x3> palette,
                                                 std::span<const StretchAndRotation> split);

}  // namespace flounce
