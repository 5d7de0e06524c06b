#pragma once

#include <cmath>

#include "flounce/clipping.hpp"

namespace flounce::fitting {

/// For a step of a longer work, which lies between two fractions of it. `whole` must outlive it.
[[nodiscard]] inline Progress progress_between(const Progress& whole, double from, double to) {
  return [&whole, from, to](double fraction) {
    return !whole || whole(std::lerp(from, to, fraction));
  };
}

/// For one of `count` steps that take about as long as each other.
[[nodiscard]] inline Progress progress_of_step(const Progress& whole, std::size_t step,
                                               std::size_t count) {
  const auto steps = static_cast<double>(count);
  return progress_between(whole, static_cast<double>(step) / steps,
                          static_cast<double>(step + 1) / steps);
}

}  // namespace flounce::fitting
