#pragma once

#include "flounce/blueprint.hpp"
#include "flounce/clip.hpp"

namespace flounce {

/// The time in a clip that has played for `seconds` in a loop.
[[nodiscard]] double looped_time(const Clip& clip, double seconds);

/// Whether a looping clip jumps after it has played for `from` seconds and by `to`: where it starts
/// again on another pose than it ended on, or at a cut between two of its keys.
[[nodiscard]] bool jumps_between(const Clip& clip, const Blueprint& blueprint, double from,
                                 double to);

}  // namespace flounce
