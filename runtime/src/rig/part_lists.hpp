#pragma once

#include <map>
#include <string>

#include "flounce/rig.hpp"

namespace flounce {

/// Calls `visit` with the JSON key and the member of each of a rig's lists of parts.
template <typename Visit>
void for_each_part_list(const Visit& visit) {
  visit("bodies", &Rig::bodies);
  visit("constraints", &Rig::constraints);
  visit("bodyChains", &Rig::body_chains);
  visit("strands", &Rig::strands);
  visit("tissues", &Rig::tissues);
  visit("cloths", &Rig::cloths);
}

/// For parts of a merged rig, such as `strands[7]`, their paths in the rig that they came from.
using PartOrigins = std::map<std::string, std::string>;

/// As merge_rigs, and gives where the parts of `more` went.
PartOrigins merge_into(Rig& base, const Rig& more);

/// Takes out of `found` what concerns those parts, and gives it by their own paths.
[[nodiscard]] Diagnostics take_diagnostics_of(const PartOrigins& origins, Diagnostics& found);

}  // namespace flounce
