#pragma once

#include <cstdint>

#include "io/json.hpp"

namespace flounce {

/// How one frame differs from what was expected of it.
struct FrameDifference {
  std::uint64_t values = 0;  ///< How many were compared.
  double worst = 0.0;        ///< m.
  std::string worst_path;
  Diagnostics mismatches;  ///< What the expected frame holds that cannot be compared.
};

/// Compares everything that `expected` holds with the same place in `actual`, a whole frame.
[[nodiscard]] FrameDifference frame_difference(const Json& expected, const Json& actual);

}  // namespace flounce
