#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "collision/posed_shape.hpp"
#include "environment/flow.hpp"
#include "flounce/skinning.hpp"
#include "layer/grab.hpp"
#include "layer/poser.hpp"
#include "layer/prop_filter.hpp"

// What a character shows its layers. All of it is in simulation space: inertial, near the
// character, and in metres at the character's scale 1. Uniform scale and mirroring of the whole
// character are already taken out; bone scales and uneven scale are in the frames.
namespace flounce {

/// The rest pose as loaded, and as this character's bone scales make it.
struct ScaledRest {
  std::span<const BoneFrame> plain;
  std::span<const BoneFrame> scaled;
  std::span<const std::uint8_t> collapsed;  ///< Bones scaled to nothing, and held at full size.
  std::span<const glm::vec3> scales;        ///< Each bone's own.
  BoneFrame root;                           ///< Carries the uneven part of the character's scale.
  BoneFrame home;  ///< Undoes any change of that scale since bodies were put in the world.
  /// The bodies on it. Their layer is derived first, and writes these for the others.
  std::span<Collider> colliders;
};

/// The character at one time.
struct LayerInput {
  std::span<const Transform> locals;     ///< The animation alone.
  AnimatedPose pose;                     ///< The same, with the swings of strands that are ridden.
  std::span<const BoneFrame> bones;      ///< Up to date for the bones that the layer asked for.
  std::span<const float> morph_weights;  ///< One for each of the model's morphs.

  std::span<const VertexOffsets> vertex_offsets;  ///< For output: what tissue adds to each mesh.

  std::span<const Index> near_props;  ///< As colliders. No other prop is up to date, or in reach.
  const PropFilter* prop_filter = nullptr;  ///< Which of those each part meets.
  std::span<const Collider> props;
  std::span<const Collider> colliders;  ///< Every body by its index, then the props.
  std::span<const MovingShape> shapes;  ///< The same with their motion, for strands and cloth.
  std::span<Impulse> impulses;          ///< On each collider, for the bodies' next step.

  glm::mat3 world_axes{1.0F};    ///< Takes a direction from the world's axes.
  glm::vec3 gravity{0.0F};       ///< m/s².
  glm::vec3 rest_gravity{0.0F};  ///< What the upright model feels, in its own axes.
  const Flow* flow = nullptr;
  std::span<const Grab> grabs;  ///< Of every layer.
  float step = 0.0F;            ///< s.

  /// Appends the near props that a part meets.
  void add_props_met_by(Part part, std::vector<Index>& met) const {
    std::ranges::copy_if(near_props, std::back_inserter(met),
                         [&](Index prop) { return prop_filter->passes(part, prop); });
  }

  /// no_index stands for the root.
  [[nodiscard]] const BoneFrame& frame_of(Index bone) const {
    return bone == no_index ? pose.root : bones[bone];
  }
};

}  // namespace flounce
