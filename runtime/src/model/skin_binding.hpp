#pragma once

#include <span>

#include "base/portable_math.hpp"
#include "model/bone_frame.hpp"
#include "simd/blocks.hpp"

// Points that ride a model's bones and morphs, laid out by lane. "Rest space" is the model's axes
// in the rest pose.
namespace flounce {

/// A bone that a binding reads.
struct BoundBone {
  Index bone = 0;
  BoneFrame rest;
  glm::mat3 inverse_rest{1.0F};  ///< Of rest.linear; the identity if that has none.
};

/// What one bone gives to a block of points.
struct BoneTerm {
  simd::Floats weight{};
  simd::Vectors point;  ///< From the bone's origin, in rest space, times the weight.
  Index bone = 0;       ///< Into the list of BoundBone.
};

/// What one morph adds to a BoneTerm's point.
struct MorphTerm {
  simd::Vectors offset;
  Index bone = 0;
  Index morph = 0;
};

/// Morphs and skins points. A block lists the few bones that move any of its points, so that
/// nothing is looked up lane by lane.
struct SkinBinding {
  simd::BlockLists<BoneTerm> bones;
  simd::BlockLists<MorphTerm> morphs;
};

/// How a bone has moved from rest.
struct BoneMotion {
  glm::mat3 linear{1.0F};
  glm::vec3 position{0.0F};
  glm::vec3 load{0.0F};  ///< For tissue: gravity less the preload, at the bone's size; m/s².
  float size = 1.0F;     ///< Its scale, as a fraction of that at rest.
};

/// A pose as a SkinBinding reads it.
struct BoundPose {
  std::span<const BoneMotion> bones;
  std::span<const float> morph_weights;
};

[[nodiscard]] inline BoneMotion motion_of(const BoundBone& bone, const BoneFrame& frame) {
  const glm::mat3 linear = frame.linear * bone.inverse_rest;
  return {.linear = linear,
          .position = frame.position,
          .size = portable::cbrt(std::abs(glm::determinant(linear)))};
}

}  // namespace flounce
