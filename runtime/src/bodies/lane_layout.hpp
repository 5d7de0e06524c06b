#pragma once

#include <vector>

#include "flounce/index.hpp"
#include "simd/blocks.hpp"

// How a rig's bodies lie in vector lanes. It is fixed at compile time and shared by every
// character. Trees are cut into chains. Up to 16 chains make a bundle, longest first, and a
// bundle's bodies at one depth make a row, so each lane hangs from the same lane of the row above.
// A lane that is not in use holds no_index.
namespace flounce {

struct BodyTopology;

/// A joint in each lane, and its two bodies.
struct JointBatch {
  simd::Indices joints;
  simd::Indices a;
  simd::Indices b;
  Index lanes = 0;  ///< So many of the first are in use.

  JointBatch();
  void add(Index joint, Index first, Index second);
};

/// Where a chain hangs from the side of another.
struct Branch {
  Index lane = 0;  ///< The parent's, in its row.
  simd::Slot child;
};

/// A kinematic body, and a bit for each lane that may hit it.
struct Obstacle {
  Index body = 0;
  std::uint32_t lanes = 0;
};

/// Bodies, each with the joint that it hangs by. One that hangs from nothing is both `a` and `b`.
struct BodyRow : JointBatch {
  simd::Indices bodies = joints;
  simd::Indices parents = joints;
  std::uint32_t b_lanes = 0;  ///< Bits of the bodies that are their joint's `b`.
  Index above = no_index;     ///< A row; none for the first of a bundle.
  std::vector<Branch> branches;
  std::vector<Obstacle> obstacles;
  std::uint32_t prop_lanes = 0;  ///< Bits of those that hit props.
};

struct LaneLayout {
  std::vector<BodyRow> rows;      ///< Parents first.
  std::vector<simd::Slot> slots;  ///< For each body; only a dynamic one has a place.
  std::vector<JointBatch> loops;  ///< No two of a batch share a dynamic body.
};

[[nodiscard]] LaneLayout lay_out_bodies(const BodyTopology& topology);

}  // namespace flounce
