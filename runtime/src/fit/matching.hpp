#pragma once

#include "fit/vrm_losses.hpp"

namespace flounce::fitting {

/// One stage of a longer work, between two fractions of it. `whole` must outlive it.
[[nodiscard]] Progress stage_of(const Progress& whole, double from, double to);

/// The rig with strands in place of its bodies and cloth, tuned to move as those do. Unless it
/// `keeps_limits`, strands lose their limits and are tuned likewise. Nothing if the work is
/// cancelled.
[[nodiscard]] std::optional<Rig> nearest_strands(const ModelFile& file, const Rig& rig,
                                                 const Blueprint& blueprint, const Clips& clips,
                                                 const VrmRigOptions& options, Losses& losses,
                                                 const Progress& progress);

}  // namespace flounce::fitting
