#pragma once

#include "cloth/cloth_parameters.hpp"

namespace flounce {

/// Moves a row of particles to the nearest straight line that has their spacing at rest.
void straighten_rod(std::span<const Index> rod, const ClothParameters& cloth,
                    simd::PointTable& points);

}  // namespace flounce
