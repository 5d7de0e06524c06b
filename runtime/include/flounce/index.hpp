#pragma once

#include <cstdint>
#include <limits>

namespace flounce {

/// A position in one of the library's arrays: bones, meshes, bodies and so on. It owns nothing.
using Index = std::uint32_t;

/// Stands where there is nothing to point at, such as a root bone's parent.
inline constexpr Index no_index = std::numeric_limits<Index>::max();

}  // namespace flounce
