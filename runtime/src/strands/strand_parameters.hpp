#pragma once

#include <span>
#include <vector>

#include "flounce/rig.hpp"
#include "layer/layer_input.hpp"
#include "strands/strand_layout.hpp"

// A rig's strands as one character's kernels use them: at its bone scales, and for one step.
namespace flounce {

/// A lane that does not swing has an arm of no length.
struct RowParameters {
  simd::Vectors scale;  ///< The bone's own.
  simd::Vectors arm;    ///< To its tip, scaled but not turned.
  simd::Floats keep;    ///< Fraction of the last move that the air leaves.
  simd::Floats calm;    ///< Fraction of the last move about its head that is lost besides.
  simd::Floats brake;   ///< More of that fraction, for each m² of that move.
  simd::Floats pull;    ///< Along the animated direction; m.
  simd::Vectors fall;   ///< In world axes; m.
  simd::Floats drift;   ///< Move for each m/s of wind; s.
  simd::Floats wind_scale;
  simd::Floats soak;  ///< Fraction of a move that a drag of 1/s takes; s.
  simd::Floats size;  ///< Its scale, over the rest pose's.
  simd::Floats give;  ///< Fraction of a pull along the bone that it yields to.
  simd::Floats stretch;
  simd::Floats bend;  ///< The chord of its widest angle, on a unit circle.
  simd::Floats radius;
  simd::Floats margin;  ///< From the bone to the furthest that it or its links can touch; m.
  simd::Floats friction;
  simd::Floats sheet_gap;  ///< How far its tip stays from sheets under it; m.
  simd::Vectors rest_head;
  simd::Vectors rest_tip;
  std::uint32_t whole_lanes = 0;    ///< Bits of those that collide along their length.
  std::uint32_t overlap_lanes = 0;  ///< Bits of those that are allowed an overlap at rest.
  std::uint32_t turned_lanes = 0;   ///< Bits of those whose limits are no plain cone.
  bool has_limits = false;
  bool has_stretch = false;
  bool has_friction = false;
};

/// For a row's turned lanes.
struct RowLimits {
  simd::Vectors x;  ///< The limits' axes, in the bone's.
  simd::Vectors y;
  simd::Floats pitch;  ///< rad.
  simd::Floats yaw_sine;
};

/// A limb is a capsule, tapered or not, that is longer than it is wide.
[[nodiscard]] inline bool is_limb(const Geometry& geometry) {
  return is_round(geometry) && !geometry.inside && geometry.half_height > geometry.radius;
}

/// A ball within a limb that a sheet encloses at rest. The sheet always passes outside it.
struct LimbBall {
  Index body = 0;
  float height = 0.0F;  ///< Along the limb's axis; m.
  float radius = 0.0F;  ///< With the sheet's own; m.
  glm::vec3 rest{0.0F};
};

/// A linked strand is a skirt if it encloses a limb.
struct Skirt {
  std::array<LimbBall, 24> balls{};
  std::size_t count = 0;

  [[nodiscard]] std::span<const LimbBall> enclosed() const { return {balls.data(), count}; }
};

/// For a row's linked lanes: each bone's axes at rest, in those of the bone that its chain hangs
/// from.
struct SkirtRow {
  simd::Vectors down;
  simd::Vectors out;
  simd::Floats half_gap{};  ///< Half the way to its neighbour's head; m.
  simd::Floats half_fan{};  ///< Half the angle to its neighbour's `out`; rad.
  std::uint32_t lanes = 0;
};

/// Bones by slot, for those that are linked to them. It is empty where there are no links.
struct BoneTable {
  simd::PointTable heads;
  simd::PointTable tips;

  void clear(const StrandLayout& layout) {
    heads.assign(layout.has_links ? layout.rows.size() * simd::block_size : 0, glm::vec4(0.0F));
    tips = heads;
  }
};

struct StrandParameters {
  std::vector<RowParameters> rows;
  std::vector<RowLimits> limits;      ///< For each row; empty unless a strand needs them.
  std::vector<simd::Floats> reaches;  ///< Of each chain of each bundle, from its first head; m.
  BoneTable rest_bones;
  std::vector<SkirtRow> skirt_rows;   ///< For each row; empty where there are no links.
  std::vector<Skirt> skirts;          ///< For each of the layout's sheets.
  std::vector<float> underlay_sides;  ///< For each, 1 if the panels' normals face what is over it.
  std::vector<PosedShape> rest_bodies;
  std::vector<bool> may_overlap_at_rest;  ///< For each row, each body.
  float step = 0.0F;                      ///< s.

  /// Works everything out afresh. Only the first call allocates.
  void derive(const StrandLayout& layout, std::span<const Strand> strands, const Settings& settings,
              const ScaledRest& rest);

  /// Allocates what edited strands need.
  void reserve(std::span<const Strand> strands);
};

}  // namespace flounce
