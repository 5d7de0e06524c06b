#pragma once

#include "cloth/cloth_state.hpp"
#include "environment/flow.hpp"
#include "layer/grab.hpp"

// Cloth's vector code. Each call picks the widest target that the CPU has.
namespace flounce {

/// One step of a cloth whose bones are already those of its end.
struct ClothStep {
  const ClothLayout& layout;
  const ClothParameters& parameters;
  ClothState& state;
  std::span<const Index> colliders;     ///< Those that it hits.
  std::span<const MovingShape> shapes;  ///< Every body, then the props, at the end of the step.
  std::span<MovingShape> between;       ///< Scratch for the same at the end of a substep.
  glm::vec3 gravity;                    ///< m/s².
  const Flow& flow;
  Part part;
  std::span<const Grab> grabs;  ///< Of every part.
};

/// False if a number is no longer finite.
[[nodiscard]] bool step_cloth(const ClothStep& step);

/// Morphs and skins the first `targets.size()` blocks of a binding.
void skin_cloth(const SkinBinding& binding, const BoundPose& pose,
                std::span<simd::Vectors> targets);

/// Puts the backstops under the skin, for a step from one pose to another.
void place_backstops(const ClothLayout& layout, const ClothParameters& parameters,
                     const BoundPose& from, const BoundPose& to, std::span<BackstopBlock> stops);

/// Gives each particle's unit normal.
void find_normals(const ClothLayout& layout, const simd::PointTable& points,
                  simd::PointTable& normals);

/// Takes the particles from the state's pose to another, with their offsets from the skinned shape.
void teleport_cloth(const ClothLayout& layout, const ClothParameters& parameters,
                    const BoundPose& pose, ClothState& state);

/// Gives the particles the velocities that would carry them to that pose in a step.
void follow_skin(const ClothLayout& layout, const ClothParameters& parameters,
                 const BoundPose& pose, ClothState& state);

/// A cloth as it is shown, `t` steps after the last.
struct ClothShowing {
  const ClothLayout& layout;
  const ClothParameters& parameters;
  const ClothState& state;
  BoundPose pose;
  std::span<const PosedShape> colliders;
  BoneFrame root;
  float t = 0.0F;
  float weight = 1.0F;
};

/// Written in whole blocks of vertices.
struct ClothOutput {
  simd::PointTable particles;  ///< In model space; for a proxy, in simulation space.
  simd::PointTable particle_normals;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<Index> strained_hinges;  ///< Scratch, with room for every block.
};

void show_cloth(const ClothShowing& showing, ClothOutput& output);

/// \name Where there is a proxy
/// \{

/// Measures the drawn vertices from the proxy, on the rest pose that `parameters.rest` is of.
/// `normals` is scratch.
void derive_attachments(const ClothLayout& layout, const BoundPose& rest, simd::PointTable& normals,
                        ClothParameters& parameters);

/// The last part of show_cloth: from the output's particles to its vertices.
void draw_attachments(const ClothShowing& showing, float weight, ClothOutput& output);

/// \}

}  // namespace flounce
