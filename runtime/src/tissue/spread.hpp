#pragma once

#include "tissue/region.hpp"

namespace flounce {

/// Soft joints on a region, in rest space.
struct Spread {
  std::vector<glm::vec3> positions;
  std::vector<SkinPoint> anchors;  ///< The skin that each one rides.
  std::vector<SkinPoint> samples;  ///< Many points of the region, which share its area equally.
  float area = 0.0F;               ///< m²; 0 if the region has none, and then there is no joint.
  float spacing = 0.0F;            ///< Between joints, were they a honeycomb; m.
};

/// Spreads joints evenly over the surface, however coarse or uneven its triangles are.
[[nodiscard]] Spread spread_joints(const Region& region, int count);

/// Keeps the joints where they are listed, each riding the nearest skin of the region.
[[nodiscard]] Spread spread_joints(const Region& region, const std::vector<glm::vec3>& positions);

}  // namespace flounce
