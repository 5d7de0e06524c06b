#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/body.hpp"
#include "flounce/glm.hpp"
#include "flounce/index.hpp"
#include "flounce/strand.hpp"

// Plain values that own what they hold: any threads may read one while none writes it.
// ClothVertices alone is a view.
namespace flounce {

/// A sheet in the XY plane of `offset`, with the middle of its top edge at the origin. Its vertices
/// run row by row from the top left, which is toward −X, and its front faces +Z.
struct ClothGrid {
  std::string bone;  ///< Empty for the model's axes.
  Placement offset;
  glm::vec2 size{0.5F};       ///< Width and height; m.
  glm::ivec2 resolution{16};  ///< Columns and rows of vertices.

  bool operator==(const ClothGrid&) const = default;
};

/// An edge or a corner of a grid.
enum class GridSide : std::uint8_t {
  top,
  bottom,
  left,
  right,
  top_left,
  top_right,
  bottom_left,
  bottom_right,
};

/// Chooses vertices that go where the animation takes them, by just one of `side`, `above`,
/// `position` and `bone`. Places are in the model's axes, at rest.
struct Pin {
  std::optional<GridSide> side;
  std::optional<float> above;         ///< Those at this height or higher; m.
  std::optional<glm::vec3> position;  ///< Those within `radius` of it; m.
  float radius = 0.02F;               ///< m.
  std::string bone;                   ///< Those with `min_weight` or more on this bone.
  float min_weight = 0.5F;            ///< A skin weight, 0 to 1.

  bool operator==(const Pin&) const = default;
};

/// What a brush paints on a cloth.
enum class Painted : std::uint8_t {
  pins,          ///< 1 pins a vertex, and 0 frees it.
  max_distance,  ///< m.
  softness,      ///< From 0, which holds its shape, to 1, which is limp.
};

/// The softness at which a cloth has its own `bend_stiffness` and `pose_stiffness`.
inline constexpr float unpainted_softness = 0.5F;

/// A ball drawn along a line, in the model's axes at rest. It names no vertex, so it holds however
/// the cloth is divided.
struct BrushStroke {
  Painted paints = Painted::pins;
  /// One number, or several spread evenly over the points. With none it erases earlier strokes.
  std::optional<Profile> value;
  float radius = 0.05F;           ///< m. Its outer half fades, except for pins.
  float strength = 1.0F;          ///< The fraction of the way to the value.
  std::vector<glm::vec3> points;  ///< m.

  /// Paints over `values`, which has one for each of `places`, as does `unpainted`.
  void apply(std::span<const glm::vec3> places, std::span<const float> unpainted,
             std::span<float> values) const;

  bool operator==(const BrushStroke&) const = default;
};

/// Point masses and springs: a cape, a skirt, a banner. It pushes nothing back.
struct Cloth {
  std::string name;
  std::string mesh;               ///< A node or a mesh, skinned or not; or else `grid`.
  std::string material;           ///< Only the primitives of this material; empty for all.
  int subdivide = 0;              ///< Halves each edge of the mesh so many times.
  std::optional<ClothGrid> grid;  ///< In place of `mesh`.
  std::vector<Pin> pins;
  std::vector<std::string> rods;  ///< Edges of a grid that stay straight, such as "left".
  float density = 0.3F;           ///< kg/m².
  /// Each is that of a square of the cloth, of any size and however finely it is divided; N/m.
  float stretch_stiffness = 2000.0F;
  float shear_stiffness = 20.0F;
  float bend_stiffness = 0.1F;  ///< That of a square of 10 cm, held at one edge; N/m.
  float damping = 0.85F;        ///< Fraction of its velocity lost each second.
  float max_stretch = 0.1F;     ///< Fraction of its length that an edge may gain.
  /// How far a vertex strays from its animated place: one number, or several from the pins outward;
  /// m.
  std::optional<Profile> max_distance;
  float thickness = 0.005F;  ///< How far it stays from colliders; m.
  float friction = 0.3F;     ///< A coefficient.
  bool self_collision = false;
  float air_drag = 1.0F;  ///< Coefficient of the force along the flow.
  float air_lift = 1.0F;  ///< Coefficient of the force across it.
  /// Body or group names. By default all shaped bodies, with any overlap at rest allowed.
  std::optional<std::vector<std::string>> colliders;
  /// It may stay as near to a body as it is at rest. By default it may, unless it has `colliders`.
  std::optional<bool> allow_overlap{};
  /// Only the triangles that these bones, and all below them, move. It is pinned where they cannot.
  std::vector<std::string> bones{};
  std::vector<glm::vec3> pieces{};  ///< Only the connected pieces nearest to these points; m.
  /// Between the particles of the proxy that is simulated in place of the mesh; m. At 0 there is no
  /// proxy. By default there is one unless the mesh is a single sheet of modest size.
  std::optional<float> spacing{};
  bool backstop = true;         ///< Keeps each particle out of the skin that lies under it at rest.
  float gravity_scale = 1.0F;   ///< Multiplies the rig's gravity.
  float pose_stiffness = 0.0F;  ///< The pull toward its animated place, for each metre away; 1/s².
  std::vector<BrushStroke> strokes{};  ///< Each goes over the values above, and earlier strokes.

  bool operator==(const Cloth&) const = default;
};

/// The part of a cloth that is drawn in place of one of the model's meshes.
struct ClothPiece {
  Index mesh = no_index;  ///< Into Model::meshes; no_index for a grid.
  /// Into the cloth's vertices. The mesh's own come first, in their order, and then those that
  /// subdividing made.
  Index first_vertex = 0;
  Index vertex_count = 0;
  /// Counted from `first_vertex`. Cloths that share a mesh part its triangles among them, and each
  /// gives all of its vertices.
  std::vector<glm::uvec3> triangles;
};

/// What a host needs to draw a cloth, besides its ClothVertices. It never changes.
struct ClothMesh {
  std::vector<ClothPiece> pieces;
  std::vector<glm::vec3> rest_positions;  ///< One for each vertex, in model space; m.
  std::vector<glm::vec2> uvs;             ///< Likewise. A grid's run from 0 to 1.
  std::vector<glm::vec4> colors;          ///< Likewise, in linear RGBA.
  std::vector<Index> pinned;              ///< Vertices, rising.
  /// Likewise, those that are no part of the cloth, but only share a mesh with it.
  std::vector<Index> outside{};
  std::vector<Index> particles{};  ///< Likewise, one vertex for each point that is simulated.

  /// Whether a vertex is neither pinned nor outside.
  [[nodiscard]] bool is_free(Index vertex) const;
};

/// A cloth as shown, in model space, as skin_mesh would give it. Draw both of its sides. The
/// spans are the character's, and last until it is next changed.
struct ClothVertices {
  std::span<const glm::vec3> positions;  ///< m.
  std::span<const glm::vec3> normals;    ///< Of unit length.
};

}  // namespace flounce
