#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/fit.hpp"

namespace flounce::fitting {

[[nodiscard]] ClippingOptions trial_options(const FitOptions& options);

/// Searches for changes that clip less. For a VRM, the rig has only strands and kinematic bodies.
/// Nothing if the work is cancelled.
[[nodiscard]] std::optional<FittedRig> search_for_fit(const ModelFile& file,
                                                      const Blueprint& blueprint,
                                                      const rigging::Anatomy& anatomy,
                                                      const Clips& clips, const FitOptions& options,
                                                      const Progress& progress);

}  // namespace flounce::fitting
