#pragma once

#include <span>

#include "collision/collider.hpp"
#include "model/bone_frame.hpp"

namespace flounce {

/// What the character shows a layer at one moment. All of it is in simulation space: inertial, near
/// the character, and in metres at the character's scale 1. Uniform scale and mirroring of the
/// whole character are already taken out; bone scales and uneven scale are in the frames.
struct LayerInput {
  std::span<const BoneFrame> bones;      ///< Up to date for the bones that the layer asked for.
  std::span<const float> morph_weights;  ///< One for each of the model's morphs.
  std::span<const Collider> colliders;   ///< Every body by its index, then the props.
  glm::vec3 gravity{0.0F};               ///< m/s².
  glm::vec3 rest_gravity{0.0F};          ///< What the upright model feels, in its own axes.
  BoneFrame root;                        ///< What the model hangs from.
};

}  // namespace flounce
