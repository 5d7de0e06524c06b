#pragma once

#include "autorig/chains.hpp"
#include "flounce/strand.hpp"

namespace flounce::rigging {

/// Locks that share one strand.
struct Bunch {
  std::vector<Lock> locks;
  Links links = Links::none;
};

/// Puts locks together where one set of numbers suits them all, and links those of a sheet.
[[nodiscard]] std::vector<Bunch> bunches_of(const Anatomy& anatomy, std::span<const Lock> locks);

/// The preset for a bunch's first lock, sized to the skin and named for what it is.
[[nodiscard]] Strand strand_for(const Anatomy& anatomy, const Bunch& bunch);

}  // namespace flounce::rigging
