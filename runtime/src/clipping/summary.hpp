#pragma once

#include "clipping/trial.hpp"

namespace flounce::clipping {

/// The figures of each part and of the whole, over the frames of all the trials. Drift is the mean
/// at their ends.
[[nodiscard]] ClipClipping summarise(const Gauge& gauge, std::span<const TrialReadings> trials);

}  // namespace flounce::clipping
