#pragma once

#include "strands/underlays.hpp"

// What strands carry from one step to the next, and what a step works in. All is in simulation
// space, and a move is the distance gone in one step.
namespace flounce {

/// A row's bones, or the bones that a bundle hangs from.
struct RowFrames {
  simd::Matrices linear;
  simd::Vectors position;
  simd::Floats gain;  ///< Its strain: the fraction of its length that it is stretched by.
};

struct RowMotion {
  simd::Vectors tip;
  simd::Vectors move;
  simd::Quaternions swing;   ///< From the animated rotation, in the parent's axes.
  simd::Floats excess;       ///< The chord by which a collider has bent it past its limits.
  simd::Floats compression;  ///< How far one has pressed it into its `sheet_gap`; m.
  std::uint32_t contact_lanes = 0;
  simd::Vectors contact_normal;
  simd::Floats contact_t;  ///< Of the way from head to tip.
  simd::Floats contact_collider;
};

/// A bone that strands hang from or move with.
struct Base {
  glm::mat3 linear{1.0F};
  glm::vec3 position{0.0F};
  glm::mat3 linear_move{0.0F};
  glm::vec3 move{0.0F};
};

/// Strands, and what they feel, at the end of a step.
struct StrandInstant {
  std::vector<RowFrames> frames;  ///< The rows', then the bundles' root rows.
  std::vector<RowMotion> motion;
  std::vector<Base> bases;
};

/// All that is shown of a row in the trial of the coming step.
struct RowAhead {
  simd::Quaternions swing;
  simd::Floats gain{};
};

/// A row between the stages of a step.
struct RowWork {
  simd::Vectors last_head;
  simd::Quaternions rotation;  ///< As animated.
  simd::Vectors local_rest;    ///< The animated direction, in the parent's axes.
  simd::Vectors rest;
  simd::Vectors direction;
  simd::Floats length;
};

/// The same for a row of a skirt. A bone's elevation is its angle from `down` toward `out`.
struct SkirtWork {
  simd::Vectors down;
  simd::Vectors out;
  simd::Vectors free_direction;  ///< Before the step's constraints.
  simd::Floats least_elevation;  ///< rad.
  std::uint32_t lanes = 0;
};

/// A contact of a linked row, linearised: a point of its bones or panels stays beyond a plane.
struct ContactPlane {
  simd::Vectors normal;
  simd::Floats offset;  ///< Of the plane, along its normal; m.
  simd::Floats down;    ///< The point is so far from the heads to the tips,
  simd::Floats across;  ///< and so far toward the neighbour on one side.
};

/// The planes that a row's narrow phase has found. Each vector of lanes has its own count.
struct RowPlanes {
  static constexpr std::size_t capacity = 64;

  struct Header {
    Index collider;  ///< Or no_index, for a sheet that the row lies over.
    std::uint32_t lanes;
    std::uint32_t side;
  };

  simd::Vectors direction;                           ///< Of the bones, when the planes were found.
  std::array<std::size_t, simd::block_size> counts;  ///< By first lane.
  /// The sum of the counts, were vectors four lanes wide; over capacity if some may have been lost.
  std::size_t demand;
  std::array<std::array<Header, capacity>, simd::block_size> headers;
  std::array<ContactPlane, capacity> planes;
};

/// A collider in a bundle's reach.
struct ReachedCollider {
  Index collider = 0;
  std::uint32_t lanes = 0;
  std::uint32_t enclosing_lanes = 0;  ///< Those of a skirt that it is inside.
};

struct StrandScratch {
  std::vector<RowWork> work;                       ///< For the rows of one level.
  std::vector<SkirtWork> skirts;                   ///< For every row, where there are links.
  std::vector<std::vector<ReachedCollider>> near;  ///< For each bundle.
  BoneTable bones;
  BoneTable bones_before;
  std::vector<std::vector<FlatPanel>> underlays;  ///< Each as it is expected to end the step.
};

}  // namespace flounce
