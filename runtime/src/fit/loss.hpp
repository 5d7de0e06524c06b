#pragma once

#include <span>

#include "flounce/clipping.hpp"

namespace flounce::fitting {

/// As a loss: what cloth must gain over bones, which cost less and which every host can draw.
inline constexpr double price_of_cloth = 0.15;

/// Of the model's size. It is added to both sides of a ratio, so that what cannot be seen is no
/// gain.
inline constexpr double negligible_length = 0.005;

/// The figures of some of the parts, taken together.
[[nodiscard]] ClippingFigures figures_of_parts(const ClipClipping& all,
                                               std::span<const Index> parts);

/// Scores a change. Clipping alone is easy to cheat, as a skirt that is frozen, blown up or ridden
/// up does not clip; so a change of swing, and more drift or stretch, cost too.
struct Loss {
  float size = 1.0F;  ///< Of the model; m.
  bool is_starter = false;

  /// The logarithm of the ratio of clipping, plus penalties. Below 0 is a gain.
  [[nodiscard]] double operator()(const ClippingFigures& before,
                                  const ClippingFigures& after) const;
};

}  // namespace flounce::fitting
