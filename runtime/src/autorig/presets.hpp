#pragma once

#include "autorig/chains.hpp"
#include "flounce/autorig.hpp"

namespace flounce::rigging {

/// Chains that share one strand.
struct Bunch {
  std::vector<Chain> chains;
  Links links = Links::none;
};

/// Puts chains together where one set of numbers suits them all, and links those of a sheet.
[[nodiscard]] std::vector<Bunch> bunches_of(const Anatomy& anatomy, std::span<const Chain> chains);

/// The preset for a bunch's first chain, sized to the skin and named for what it is.
[[nodiscard]] Strand strand_for(const Anatomy& anatomy, const Bunch& bunch);

/// Every preset that a person might choose, suited to these chains.
[[nodiscard]] std::vector<StrandPreset> presets_for(const Anatomy& anatomy,
                                                    std::span<const Chain> chains);

/// Sets `over` where one bunch lies just outside another's sheet. Each has a strand.
void layer_strands(const Anatomy& anatomy, std::span<const Bunch> bunches,
                   std::span<Strand> strands);

}  // namespace flounce::rigging
