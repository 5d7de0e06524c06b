#pragma once

#include "clipping/trial.hpp"

namespace flounce::fitting {

/// In a trial, so many of a part's triangles stand for them all.
inline constexpr std::size_t most_triangles = 6000;

/// A few short trials that between them sample all the clips, however long those are: at most 15
/// excerpts of 2 to 3 s.
[[nodiscard]] std::vector<clipping::Trial> batches_of(const Clips& clips);

}  // namespace flounce::fitting
