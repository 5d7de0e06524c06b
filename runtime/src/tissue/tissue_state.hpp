#pragma once

#include <span>
#include <vector>

#include "layer/layer_input.hpp"
#include "tissue/tissue_blueprint.hpp"

namespace flounce {

/// Fills one motion for each of the layout's bones.
BoundPose pose_tissue(const TissueLayout& layout, const LayerInput& input,
                      std::span<BoneMotion> motions);

/// A parameter's four responses as one weighted sum. A response is effect · (s·x + (1 − s)·S(x)),
/// so it gives one weight to x and one to S(x); both are 0 where its feature is off.
struct ResponseWeights {
  std::array<float, 4> straight{};  ///< Depth in, depth out, compression, stretching.
  std::array<float, 4> curved{};
};

using ParameterBlock = std::array<simd::Floats, parameter::count>;

/// What the rig's values and the character's bone scales decide.
struct TissueParameters {
  std::vector<ParameterBlock> base;  ///< value · gradient(rim).
  std::array<ResponseWeights, parameter::count> responses{};
  float radius = 0.0F;  ///< The value of colliderRadius; m.
  float link_stiffness = 0.0F;
  float depth_range = 1.0F;
  float distortion_range = 1.0F;
  bool mesh_pressure = false;
  bool has_effects = false;            ///< Depth or distortion physics is on.
  std::vector<BoneMotion> rest_bones;  ///< At rest, under the bone scales.
};

/// Where the animation puts a block of joints.
struct JointTargets {
  simd::Vectors position;
  simd::Vectors normal;
  simd::Matrices linear;  ///< From rest space.
  simd::Vectors load;     ///< As in BoneMotion.
  simd::Floats size{};
};

/// Joints move relative to their targets, so steady motion of the whole costs no precision.
struct JointMotion {
  simd::Vectors offset;           ///< From the target; m.
  simd::Vectors velocity;         ///< Of the offset; m/s.
  simd::Vectors target_velocity;  ///< m/s.
  simd::Vectors shown;            ///< The offset in rest space.
  simd::Vectors shown_before;     ///< The same, a step earlier.
  simd::Floats spring{};          ///< As the last step used it; N/m.
  simd::Floats mass{};            ///< As the last step used it; kg.
  simd::Floats surplus{};         ///< Energy that is yet to be damped away; J.
  simd::Floats pressed{};         ///< The contact damping that the last step used, for each kg.
};

/// What follows from where the joints are.
struct JointSenses {
  ParameterBlock live{};  ///< At scale 1.
  simd::Floats depth{};
  simd::Floats distortion{};
  simd::Vectors pull;  ///< Σ (neighbour's offset − own offset); m.
};

/// A step's working values, and each joint's hardest contact in it.
struct JointWork {
  simd::Vectors start;     ///< The offset before the step.
  simd::Floats inertia{};  ///< Mass, with the step's damping; kg.
  simd::Vectors contact_normal;
  simd::Floats contact_depth{};
  simd::Floats contact_impulse{};   ///< 0 for no contact.
  simd::Floats contact_collider{};  ///< An index, which a float holds exactly.
};

/// One tissue of one character.
struct TissueState {
  explicit TissueState(const TissueLayout& tissue_layout);

  void derive(const Tissue& tissue, std::span<const BoneFrame> scaled_rest);

  /// Takes the pose of a step, and moves the centre with it.
  BoundPose take_pose(const LayerInput& input);

  const TissueLayout* layout;
  TissueParameters parameters;
  std::vector<JointTargets> rest_targets;  ///< For parameters.rest_bones.

  std::vector<BoneMotion> bones;
  glm::vec3 center{0.0F};
  std::vector<JointTargets> targets;
  std::vector<JointMotion> motion;
  std::vector<JointSenses> senses;
  std::vector<JointWork> work;
  simd::PointTable target_table;
  simd::PointTable offset_table;
};

/// The colliders that a tissue meets.
struct TissueColliders {
  std::span<const Collider> now;      ///< Bodies, then props.
  std::span<const Collider> at_rest;  ///< The bodies, on the scaled rest pose.
  std::span<const Index> indices;     ///< Which of them.
  std::span<const float> rest_morph_weights;
};

}  // namespace flounce
