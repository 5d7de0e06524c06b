#pragma once

#include "autorig/anatomy.hpp"
#include "clipping/trial.hpp"
#include "flounce/fit.hpp"

namespace flounce::fitting {

/// Makes cloth of a skirt that has no bones, and fits the starter's colliders to what is under it.
/// Gives nothing unless the skirt then stays in place, and cuts the body less than when skinned.
[[nodiscard]] std::optional<FittedRig> try_boneless_skirt(const Blueprint& starter,
                                                          const rigging::Anatomy& anatomy,
                                                          const Clips& clips,
                                                          const ClippingOptions& options,
                                                          const Progress& progress);

}  // namespace flounce::fitting
