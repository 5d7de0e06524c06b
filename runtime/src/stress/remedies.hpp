#pragma once

#include "flounce/blueprint.hpp"
#include "stress/finding.hpp"

namespace flounce::stress {

/// A change to a rig that should cure a fault.
struct Remedy {
  std::string field;  ///< Of the part; or one of `settings`; or empty.
  std::string text;
  bool is_made = true;  ///< False for one that only the rig's author can make.
};

/// Makes the likeliest change in `draft`, a copy of the blueprint's rig.
[[nodiscard]] Remedy apply_remedy(const Blueprint& blueprint, const Finding& finding, Rig& draft);

/// Likewise, for the remedy that suits any fault.
Remedy raise_step_rate(const Blueprint& blueprint, Rig& draft);

}  // namespace flounce::stress
