#pragma once

#include "flounce/character.hpp"

namespace flounce::cli {

/// The number asked for, or for 0 every core.
[[nodiscard]] int thread_count(int wanted);

/// Runs tasks on that many threads. It is empty for one.
[[nodiscard]] ParallelFor make_parallel_for(int threads);

}  // namespace flounce::cli
