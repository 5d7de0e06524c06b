#pragma once

#include "autorig/chains.hpp"

namespace flounce::rigging {

/// Neighbouring chains of a skirt or a cape, in order.
struct Sheet {
  std::vector<Chain> chains;
  bool closed = false;  ///< The last lies beside the first.
};

/// Chains are neighbours where their skin is joined well below the top, so a wrap or a coat stays
/// open and each layer is a sheet of its own. Where no skin joins any, they go in order round the
/// body. There must be a chain.
[[nodiscard]] std::vector<Sheet> sheets_of(const Anatomy& anatomy, std::vector<Chain> chains);

/// Likewise for hair, whose locks are apart unless their skin is joined for half their length.
[[nodiscard]] std::vector<Sheet> curtains_of(const Anatomy& anatomy, std::vector<Chain> chains);

}  // namespace flounce::rigging
