#pragma once

#include <cstdint>

namespace flounce {

/// What has become of a tracker's samples since the start. A plain value.
struct TrackingCounters {
  std::uint64_t samples = 0;   ///< All that were given.
  std::uint64_t bad = 0;       ///< Dropped for a number that is not finite, or as a spike.
  std::uint64_t mistimed = 0;  ///< Dropped as late, repeated or far ahead.
  std::uint64_t gaps = 0;      ///< Times that the pose was held, and then blended on.
  std::uint64_t resynchronisations = 0;  ///< Times that a clock was found to have changed.
};

}  // namespace flounce
