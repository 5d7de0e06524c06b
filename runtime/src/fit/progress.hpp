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

}  // namespace flounce::fitting
