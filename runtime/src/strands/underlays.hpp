#pragma once

#include "strands/strand_parameters.hpp"

// The sheets that other strands lie over. A tip is kept on the side where it is at rest.
namespace flounce {

/// The piece of a sheet between two linked bones, taken as flat.
struct FlatPanel {
  glm::vec3 centre{0.0F};
  glm::vec3 normal{0.0F};
  std::array<glm::vec3, 2> halves{};  ///< From the centre to two edges, across and down; m.
  std::array<glm::vec3, 2> duals{};   ///< Their dual basis; 1/m.
  float depth = 0.0F;                 ///< A tip that is no further behind it is brought back; m.
  float reach = 0.0F;                 ///< From the centre to the furthest of those tips; m.
  glm::vec3 move{0.0F};               ///< Of its tips, in the step; m.
};

[[nodiscard]] FlatPanel flat_panel(const BoneTable& bones, const std::array<Index, 2>& slots);

/// Sets `underlay_sides` and each row's `sheet_gap`, once the rest is derived.
void derive_underlays(const StrandLayout& layout, StrandParameters& parameters);

}  // namespace flounce
