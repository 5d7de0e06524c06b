#pragma once

#include "commands.hpp"
#include "flounce/clipping.hpp"

// What the commands that try a rig on clips share.
namespace flounce::cli {

/// The input once for each clip that was chosen, or just once.
[[nodiscard]] Result<std::vector<LoadedScene>> load_trials(const TrialOptions& options);

/// A role's clips in those scenes; with none, what rigs are tried on by default.
[[nodiscard]] Clips clips_of(std::span<const LoadedScene> scenes, Index role);

[[nodiscard]] ClippingOptions clipping_options(const LoadedScene& scene, int threads);

}  // namespace flounce::cli
