#pragma once

#include <array>
#include <vector>

#include "flounce/tissue.hpp"
#include "model/skin_binding.hpp"

// Tissue as compiled: fixed, shared, and laid out by lane. "Rest space" is the model's axes in the
// rest pose. The lanes past the last joint or vertex repeat it, and count for nothing.
namespace flounce {

namespace parameter {

/// Positions in every array of the eight parameters.
enum Name : std::uint8_t { spring, damper, mass, limit, pressure, radius, depth, friction };

inline constexpr std::array members{&Tissue::spring,
                                    &Tissue::damper,
                                    &Tissue::mass,
                                    &Tissue::distance_limit,
                                    &Tissue::pressure_multiplier,
                                    &Tissue::collider_radius,
                                    &Tissue::collider_depth,
                                    &Tissue::collider_friction};
inline constexpr std::size_t count = members.size();

}  // namespace parameter

struct JointBlock {
  simd::Vectors normal;    ///< In rest space.
  simd::Floats rim{};      ///< 0 in the middle, 1 at the edge.
  simd::Floats area{};     ///< The volume that the skin gains as the joint moves outward; m³/m.
  simd::Floats links{};    ///< How many neighbours it has.
  simd::Floats present{};  ///< 1, or 0 past the last joint.
};

struct VertexBlock {
  simd::Indices output{};   ///< Into the offsets of all soft meshes.
  simd::Floats weight{};    ///< Below 1 where tissues overlap.
  simd::Vectors tangent;    ///< In bind space; tangent × bitangent is the vertex's normal.
  simd::Vectors bitangent;  ///< Likewise.
  simd::Vectors outward;    ///< In rest space, and the same on both sides of a hard edge.
  simd::Floats yielding{};  ///< Fraction of a collider's push that it takes; 0 at the rim.
  simd::Floats cover{};     ///< How far under the outermost layer it lies; m.
};

/// What a search reads of a VertexBlock, kept apart so that the search stays in the cache.
struct VertexBlockSummary {
  Index to_bind = 0;   ///< Into TissueLayout::to_bind.
  Index joint = 0;     ///< A joint near the block.
  float reach = 0.0F;  ///< From that joint to the farthest vertex; m.
};

/// How the vertices one edge away tilt a block's normals: the change of offset along the tangent
/// is Σ along_tangent · (neighbour's offset − own offset).
struct RingTerm {
  simd::Indices vertex{};  ///< In bytes of a PointTable.
  simd::Floats along_tangent{};
  simd::Floats along_bitangent{};
};

/// One bone's part in carrying the centre; the fields are those of a BoneTerm.
struct CenterTerm {
  Index bone = 0;
  float weight = 0.0F;
  glm::vec3 point{0.0F};
};

struct TissueLayout {
  std::vector<BoundBone> bones;
  std::vector<CenterTerm> center;
  std::array<float, parameter::count> default_values{};
  float proportion = 1.0F;    ///< Of the region to one that suits the defaults as they stand.
  std::vector<Index> bodies;  ///< Those that it collides with.
  bool allows_rest_overlap = true;
  /// For each body, whether it moves these bones or is joined to one that does. The tissue does not
  /// push those back, since the bones do not feel its springs' answering pull.
  std::vector<bool> carriers;

  std::size_t joint_count = 0;
  float spacing = 0.0F;  ///< Between joints; m.
  std::vector<JointBlock> joints;
  SkinBinding joint_binding;
  simd::BlockLists<simd::Indices> neighbours;  ///< A joint with fewer names itself.

  std::vector<VertexBlock> vertices;
  std::vector<VertexBlockSummary> summaries;
  SkinBinding vertex_binding;
  simd::BlockLists<Index> blend_joints;          ///< The joints that move any vertex of a block,
  simd::BlockLists<simd::Floats> blend_weights;  ///< and how much each vertex follows them.
  simd::BlockLists<RingTerm> rings;              ///< Skin outside the region is one past the end.
  std::vector<simd::Matrices> to_bind;           ///< From rest space. Most blocks share one.
};

/// A mesh's place in the offsets of all soft meshes.
struct OutputRange {
  std::size_t first = 0;
  std::size_t count = 0;
  std::vector<Index> soft_vertices{};  ///< Those that any tissue moves, rising.
};

/// Everything about a rig's tissues that characters share.
struct TissueBlueprint {
  std::vector<TissueLayout> tissues;
  std::vector<OutputRange> outputs;  ///< For each of the model's meshes.
  std::vector<Index> meshes;         ///< Those that any tissue moves, rising.
  std::size_t output_count = 0;      ///< One more entry, past these, takes the spare lanes.
  bool overlapping = false;          ///< Some vertex follows two tissues.
  std::size_t body_count = 0;
  std::vector<float> rest_morph_weights;
};

}  // namespace flounce
