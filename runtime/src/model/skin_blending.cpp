#include "model/skin_blending.hpp"

#include "base/math.hpp"

namespace flounce {

// Gram-Schmidt, which leaves a mirror or a shear in the stretch.
StretchAndRotation split_rotation(const glm::mat3& matrix) {
  const glm::vec3 x = direction_or(matrix[0], {1.0F, 0.0F, 0.0F});
  const glm::vec3 z = direction_or(glm::cross(x, matrix[1]), any_perpendicular(x));
  const glm::mat3 axes(x, glm::cross(z, x), z);
  return {glm::transpose(axes) * matrix, glm::quat_cast(axes)};
}

glm::mat4x3 blend_spherically(const SphericalVertex& vertex, std::span<const glm::mat4x3> palette,
                              std::span<const StretchAndRotation> split) {
  const auto [first, second] = vertex.skin_bones;
  const float t = vertex.weight;
  const glm::mat3 axes = glm::mat3_cast(blend(split[first].rotation, split[second].rotation, t)) *
                         (split[first].stretch * (1.0F - t) + split[second].stretch * t);
  const glm::vec3 center = glm::mix(palette[first] * glm::vec4(vertex.anchors[0], 1.0F),
                                    palette[second] * glm::vec4(vertex.anchors[1], 1.0F), t);
  return {axes[0], axes[1], axes[2], center - axes * vertex.center};
}

glm::mat4x3 blend_dual_quaternions(std::span<const Influence> influences,
                                   std::span<const glm::mat4x3> palette,
                                   std::span<const StretchAndRotation> split) {
  const glm::quat& heaviest = split[influences.front().skin_bone].rotation;
  glm::quat real(0.0F, glm::vec3(0.0F));
  glm::quat dual = real;  // Twice the dual part.
  glm::mat3 stretch(0.0F);
  for (const auto& [bone, weight] : influences) {
    const glm::quat turn =
        split[bone].rotation * std::copysign(weight, glm::dot(split[bone].rotation, heaviest));
    real += turn;
    dual += glm::quat(0.0F, palette[bone][3]) * turn;
    stretch += split[bone].stretch * weight;
  }
  const glm::quat move = dual * glm::inverse(real);
  const glm::mat3 axes = glm::mat3_cast(glm::normalize(real)) * stretch;
  return {axes[0], axes[1], axes[2], glm::vec3(move.x, move.y, move.z)};
}

}  // namespace flounce
