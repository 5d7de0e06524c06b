#pragma once

#include "strands/strand_parameters.hpp"

// The sheets that other strands lie over. A tip is kept on the side where it is at rest.
namespace flounce {

/// The piece of a sheet between two linked bones, taken as flat.
struct FlatPanel {
  glm::vec3 centre{0.0F};
  glm::vec3 normal{0.0F};
  /// Their dot products with the way from the centre are ±1 at its edges; 1/m.
  glm::vec3 across{0.0F};
  glm::vec3 down{0.0F};
  float depth = 0.0F;  ///< A tip that is no further behind it is brought back; m.
};

[[nodiscard]] FlatPanel flat_panel(const BoneTable& bones, const std::array<Index, 2>& slots);

/// Sets `underlay_sides` and each row's `sheet_gap`, once the rest is derived.
void derive_underlays(const StrandLayout& layout, StrandParameters& parameters);

}  // namespace flounce
