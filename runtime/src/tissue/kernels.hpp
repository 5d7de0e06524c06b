#pragma once

#include "tissue/tissue_state.hpp"

// Tissue's vector code. Each call picks the widest target that the CPU has.
namespace flounce {

/// Morphs and skins the joints' targets.
void place_targets(const TissueLayout& layout, const BoundPose& pose,
                   std::span<JointTargets> targets);

/// Takes the joints to a new pose with their offsets, so that they feel nothing.
void teleport_joints(TissueState& state, const BoundPose& pose);

/// Works out depth, distortion and the live parameters for where the joints are.
void sense_joints(TissueState& state);

/// False if a number is no longer finite.
[[nodiscard]] bool step_joints(TissueState& state, const BoundPose& pose,
                               const TissueColliders& colliders, float seconds,
                               std::span<Impulse> impulses);

/// Working memory for write_skin, which no step reads.
struct SkinScratch {
  std::vector<BoneMotion> bones;
  std::vector<JointTargets> targets;
  simd::PointTable joints;             ///< Offset in rest space, and live collider depth.
  std::vector<simd::Floats> gaps;      ///< From each joint's target to one collider; m.
  std::vector<simd::Vectors> offsets;  ///< Of each vertex, in rest space.
  std::vector<float> longest_offsets;  ///< In each block; m.
  simd::PointTable offset_table;
};

struct SkinOutput {
  std::span<glm::vec3> positions;
  std::span<glm::vec3> normals;
  float t = 1.0F;  ///< Of the way from the step before last to the last.
  float weight = 1.0F;
  bool adds = false;  ///< To what is there, in place of overwriting it.
};

/// Blends the joints' offsets over the skin, pushes it out of colliders, and tilts its normals.
void write_skin(const TissueState& state, const BoundPose& pose, const TissueColliders& colliders,
                SkinScratch& scratch, const SkinOutput& output);

}  // namespace flounce
