#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/index_range.hpp"
#include "simd/blocks.hpp"

// How a rig's strands lie in vector lanes. It is fixed at compile time and shared by every
// character. Up to 16 chains make a bundle, and a bundle's bones at one depth make a row, so each
// lane of a row hangs from the same lane of the row above.
namespace flounce {

/// A bone that swings, or that only passes a swing on to one below it.
struct StrandJoint {
  Index bone = 0;
  Index strand = 0;
  Index parent = no_index;  ///< The joint on its parent bone.
  Index base = no_index;  ///< Among the layout's bases, the one that its topmost joint hangs from.
  bool swings = false;
  Index tip = no_index;     ///< The bone that it points at, or no_index for a point in space.
  Index toward = no_index;  ///< Its child on the way there, which a stretch moves.
  glm::vec3 end{0.0F};      ///< Its far end at rest, in model space.
  float along = 0.0F;       ///< 0 for a chain's first swinging bone, 1 for its last.
  std::array<Index, 2> linked{no_index, no_index};
  simd::Slot slot;  ///< Its row and lane.
};

struct StrandPlan {
  std::vector<Index> bodies;  ///< Those that it hits, in rising order.
  Index inertia_base = no_index;
  std::vector<Index> joints;
};

/// A collider, and a bit for each lane that may hit it.
struct LaneCollider {
  Index collider = 0;
  std::uint32_t lanes = 0;
};

/// A linked strand, whose sheet another lies over.
struct StrandUnderlay {
  Index over = 0;
  Index under = 0;
  std::vector<std::array<Index, 2>> panels;  ///< The slots of each one's bones.
};

struct Bundle {
  std::vector<Index> firsts;     ///< The joint that starts each lane.
  Index shared_base = no_index;  ///< Set if they all hang straight from one base.
  Index inertia_base = no_index;
  std::vector<LaneCollider> bodies;
  std::vector<LaneCollider> sheets;     ///< Each by its index in the layout.
  std::vector<LaneCollider> underlays;  ///< Likewise.
};

struct StrandRow {
  simd::Indices bones{};
  /// The slots of the tips that each is linked to; its own where there is none.
  std::array<simd::Indices, 2> linked{};
  Index bundle = 0;
  Index above = 0;  ///< A row, or past the rows, the bundle's root row.
  Index lanes = 0;  ///< So many of the first are in use.
  bool has_links = false;
};

/// Rows that hang only from earlier levels.
struct StrandLevel {
  IndexRange rows;
  bool has_links = false;
};

struct StrandLayout {
  std::vector<StrandPlan> strands;
  std::vector<StrandJoint> joints;  ///< Parents first.
  /// The bones that strands hang from or move with; no_index is the root.
  std::vector<Index> bases;
  std::vector<Index> sheets;  ///< The strands that have links.
  std::vector<StrandUnderlay> underlays;
  std::vector<Index> ridden;  ///< The joints whose bones another layer depends on.

  std::vector<Bundle> bundles;
  std::vector<StrandRow> rows;
  std::vector<StrandLevel> levels;
  std::size_t widest_linked_level = 0;  ///< In rows.
  bool has_links = false;

  [[nodiscard]] Index root_row_of(Index bundle) const {
    return static_cast<Index>(rows.size()) + bundle;
  }
};

/// Fills in the bundles, rows, levels, slots and panels from the strands and joints.
void lay_out_strands(StrandLayout& layout);

}  // namespace flounce
