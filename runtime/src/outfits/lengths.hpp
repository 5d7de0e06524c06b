#pragma once

#include "base/math.hpp"
#include "flounce/rig.hpp"

// Changing a rig's numbers. One that would differ only by rounding stays as its author wrote it.
namespace flounce::tailoring {

/// rad.
[[nodiscard]] inline float turn_between(const glm::quat& first, const glm::quat& second) {
  return glm::length(to_rotation_vector(first * glm::conjugate(second)));
}

[[nodiscard]] inline bool is_same_turn(const glm::quat& first, const glm::quat& second) {
  return turn_between(first, second) < 2e-5F;
}

/// Lengths are kept to a tenth of a micrometre.
void replace(float& length, float value);
void replace(glm::vec3& point, const glm::vec3& value);
void replace(Rotation& rotation, const glm::quat& value);
void replace(Placement& place, const Rigid& value);

template <typename Length>
void resize(Length& length, float scale) {
  replace(length, length * scale);
}

template <typename Length>
void resize(std::vector<Length>& lengths, float scale) {
  for (Length& length : lengths) {
    resize(length, scale);
  }
}

template <typename Length>
void resize(std::optional<Length>& length, float scale) {
  if (length) {
    resize(*length, scale);
  }
}

/// Multiplies every length in a part, but for its places.
void scale_lengths(AxisSettings& linear, float scale);
void scale_lengths(BodyChain& chain, float scale);
void scale_lengths(Strand& strand, float scale);
void scale_lengths(Tissue& tissue, float scale);
void scale_lengths(Cloth& cloth, float scale);

}  // namespace flounce::tailoring
