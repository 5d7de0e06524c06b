#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/fit.hpp"

namespace flounce::fitting {

[[nodiscard]] rigging::Anatomy anatomy_of(const ModelFile& file, const Rig& rig);
[[nodiscard]] ClippingOptions trial_options(const FitOptions& options);

/// Searches for changes that clip less. `blueprint` is the rig's, which for a VRM has only strands
/// and kinematic bodies. Nothing if the work is cancelled.
[[nodiscard]] std::optional<FittedRig> search_for_fit(const ModelFile& file, const Rig& rig,
                                                      const Blueprint& blueprint,
                                                      const Clips& clips, const FitOptions& options,
                                                      const Progress& progress);

}  // namespace flounce::fitting
