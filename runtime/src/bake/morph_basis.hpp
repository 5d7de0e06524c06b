#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <vector>

namespace flounce {

/// What is added to one vertex, in bind space.
struct Shift {
  glm::vec3 position{0.0F};
  glm::vec3 normal{0.0F};
};

/// An entry for each of some vertices.
using Shifts = std::vector<Shift>;

/// A few shapes whose weighted sums come close to many.
struct MorphBasis {
  std::vector<Shifts> targets;
  /// For each target, its weight in each frame. They run from 0 to 1, as some tools clamp them.
  std::vector<std::vector<float>> weights;
  float error = 0.0F;  ///< The greatest distance of any position from its frame's.
};

/// Adds targets until the error is within `tolerance`, or is only rounding. Normals follow as well
/// as those targets allow. The frames are of one length. `report` hears the fraction that is done,
/// and may throw.
[[nodiscard]] MorphBasis fit_morph_basis(std::vector<Shifts> frames, float tolerance,
                                         const std::function<void(double)>& report);

}  // namespace flounce
