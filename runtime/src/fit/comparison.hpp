#pragma once

#include "flounce/fit.hpp"

namespace flounce::fitting {

/// `plain_vrm` is the original as a VRM holds it, where the fit is for one. Work that is cancelled
/// gives no value and no error.
[[nodiscard]] Result<FitComparison> compare_fit(const Blueprint& original, const Rig& fitted,
                                                const std::optional<Rig>& plain_vrm,
                                                const Clips& clips, ClippingOptions options,
                                                const Progress& progress);

}  // namespace flounce::fitting
