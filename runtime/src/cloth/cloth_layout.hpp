#pragma once

#include <vector>

#include "base/index_range.hpp"
#include "flounce/cloth.hpp"
#include "flounce/diagnostics.hpp"
#include "model/index_lists.hpp"
#include "model/skin_binder.hpp"
#include "simd/quad_lists.hpp"

// A cloth as compiled: fixed, shared, and laid out by lane. Its vertices are welded into
// *particles*, which lie in blocks, the pinned ones first. A lane with no particle has no area, and
// one with nothing to point at points at the spare particle, which comes after the last block.
namespace flounce {

/// Edges from a to b, each between triangles whose far corners are c and d. A hinge is a spring
/// along its edge and a bending spring across it. No two lanes share a particle.
struct HingeBlock {
  simd::Indices a{};
  simd::Indices b{};
  simd::Indices c{};
  simd::Indices d{};                 ///< The spare one, on a border.
  std::uint32_t diagonal_lanes = 0;  ///< Bits of those that cross a quad, and so resist shear.
};

/// So many blocks of hinges at most make a batch, in which no two share a particle.
inline constexpr Index hinge_batch_size = 16;

/// One step of a walk round each particle's neighbours.
struct FanStep {
  simd::Indices next{};
  /// 1 where the step crosses a triangle, -1 where that is wound the other way, else 0.
  simd::Floats sign{};
};

/// The geodesic from each particle to the nearest pin of one group of pins.
struct TetherBlock {
  simd::Indices pin{};
  simd::Floats length{};  ///< Along the cloth; m.
  /// The stiffness, for each kg of the particle, that stands for a cloth's 1 N/m at 1 kg/m²; 1/m².
  simd::Floats stiffness{};
};

/// Vertices that are drawn on a proxy: each rides one of its triangles, or else the skin.
struct DrawnBlock {
  std::array<simd::Indices, 3> corners{};
  /// Barycentric; and negative where the corner's normal is against the triangle's.
  std::array<simd::Floats, 3> weights{};
  simd::Vectors normal;  ///< As modelled, in rest space.
  std::uint32_t riding_lanes = 0;
  std::uint32_t skinned_lanes = 0;
};

/// Another cloth that this one lies over.
struct Underlay {
  Index cloth = 0;
  std::vector<Index> nearest;  ///< For each particle, the other's that is nearest at rest.
  std::vector<float> gaps;     ///< And how far it is from that cloth then; m.
  std::vector<float> sides;    ///< For each of the other's: 1 where its normal faces us, else -1.
};

/// A vertex that another cloth moves, in a mesh that the two share.
struct BorrowedVertex {
  Index vertex = 0;
  Index cloth = 0;
  Index source = 0;  ///< Among that cloth's.
};

/// What a cloth's strokes make of its values, at one particle.
struct ParticlePaint {
  float distance_kept = 1.0F;   ///< The fraction of the cloth's own `max_distance` that is left.
  float distance_added = 0.0F;  ///< m.
  float stiffening = 1.0F;      ///< Multiplies the bend and pose stiffnesses.
};

struct ClothLayout {
  ClothMesh mesh;
  std::vector<simd::Indices> vertex_particles;  ///< For each of the mesh's vertices.
  std::vector<simd::Floats> vertex_sides;       ///< -1 where it faces against its particle.
  std::vector<DrawnBlock> drawn;                ///< In place of that, where there is a proxy.
  SkinBinding drawn_binding;                    ///< Of those vertices.
  std::vector<BorrowedVertex> borrowed;
  /// Where it is subdivided, each vertex as a blend of its meshes' own, which count on from one
  /// mesh to the next.
  std::vector<SurfaceAttachment> sources;

  std::size_t blocks = 0;
  std::size_t pin_blocks = 0;
  std::vector<glm::vec3> rest;           ///< For each lane of each block, in rest space.
  std::vector<Index> particle_vertices;  ///< Likewise, the vertex that it stands for.
  std::vector<float> areas;              ///< Likewise; m².
  std::vector<glm::vec3> normals;        ///< Likewise, of any length.
  std::vector<ParticlePaint> paint;      ///< Likewise.
  std::vector<simd::Floats> shells;      ///< How far what is drawn stands off the proxy; m.
  std::vector<simd::Floats> from_pins;   ///< 0 at a pin, and 1 furthest from any.
  float rows_from_pins = 0.0F;           ///< That furthest way, in sides of a mean quad.
  std::vector<glm::uvec3> triangles;
  IndexLists particle_triangles{0, {}};
  IndexLists neighbours{0, {}};
  simd::QuadLists spokes;  ///< The same, padded and as floats, to be gathered into lanes.
  simd::QuadLists rims;    ///< The other two corners of each of a particle's triangles.
  std::vector<HingeBlock> hinges;
  std::vector<HingeBlock> hinge_offsets;  ///< The same, in bytes of a PointTable.
  std::vector<IndexRange> hinge_batches;
  simd::BlockLists<FanStep> fans;
  simd::BlockLists<TetherBlock> tethers;
  std::vector<std::vector<Index>> rods;  ///< The particles of each, in order.
  bool has_rival_pins = false;           ///< Some particle is tethered to more than one group.
  bool is_grid = false;

  std::vector<BoundBone> bones;  ///< no_index stands for the model's root.
  SkinBinding binding;
  Index carrier = 0;          ///< The one of `bones` that moves the pins most.
  std::vector<Index> morphs;  ///< Those that change its shape.

  /// A backstop is a ball just under the skin, which keeps out one particle. A particle with none
  /// has a radius of 0; a cloth with none has no radii.
  SkinBinding backstop_binding;
  std::vector<simd::Floats> backstop_radii;  ///< m.
  std::vector<Underlay> underlays;
  Index depth = 0;  ///< More than that of any cloth under it.

  std::vector<Index> bodies;
  bool allows_rest_overlap = false;

  [[nodiscard]] Index spare() const { return static_cast<Index>(blocks * simd::block_size); }
  [[nodiscard]] Index particle_of(Index vertex) const {
    const auto [block, lane] = simd::slot_of(vertex);
    return vertex_particles[block][lane];
  }
  [[nodiscard]] bool is_free(Index particle) const {
    return particle >= pin_blocks * simd::block_size && particle < spare() &&
           areas[particle] > 0.0F;
  }
  /// One over its area, or 0 for a pin; 1/m².
  [[nodiscard]] float inverse_mass(Index particle) const {
    return is_free(particle) ? 1.0F / areas[particle] : 0.0F;
  }
};

/// Twice a triangle's area, along its normal. The points may be a PointTable's.
template <typename Points>
[[nodiscard]] glm::vec3 doubled_area(const Points& points, const glm::uvec3& triangle) {
  const glm::vec3 first(points[triangle.x]);
  return glm::cross(glm::vec3(points[triangle.y]) - first, glm::vec3(points[triangle.z]) - first);
}

struct ClothSurface;

/// Welds the surface, makes a proxy if it needs one, orders the particles, and fills in all that
/// follows from their triangles.
void lay_out_cloth(const ClothSurface& surface, std::optional<float> spacing, ClothLayout& layout);

/// Parts of that, once the particles and triangles are there. The second gives each particle's
/// normal.
void lay_out_hinges(ClothLayout& layout);
std::vector<glm::vec3> lay_out_fans(ClothLayout& layout);

/// Fills in `tethers`, `from_pins` and `rows_from_pins`, once the rest is laid out.
void lay_out_tethers(ClothLayout& layout);

/// Fills in `underlays` and `depth`, once each cloth is laid out and bound.
void lay_out_layers(std::span<ClothLayout> layouts, Diagnostics& diagnostics);

}  // namespace flounce
