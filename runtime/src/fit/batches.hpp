#pragma once

#include "clipping/trial.hpp"

namespace flounce::fitting {

/// A few short trials that between them sample all the clips, however long those are.
[[nodiscard]] std::vector<clipping::Trial> batches_of(const Clips& clips);

}  // namespace flounce::fitting
