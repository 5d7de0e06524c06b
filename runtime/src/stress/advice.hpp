#pragma once

#include "flounce/blueprint.hpp"
#include "stress/finding.hpp"

namespace flounce::stress {

/// Such as `strand "hair"`.
[[nodiscard]] std::string title_of(PartKind kind, std::string_view name);

/// Tests a changed rig as the first was tested. No value if that is cancelled.
using Retest = std::function<std::optional<Findings>(const Rig&, const Blueprint&)>;

/// Puts findings into words, each with a remedy and what came of trying it. All the likeliest
/// remedies are tried at once, and then more steps if a fault is left.
[[nodiscard]] std::optional<std::vector<StressFinding>> advise(const Rig& rig,
                                                               const Blueprint& blueprint,
                                                               const Findings& findings,
                                                               const Retest& retest);

}  // namespace flounce::stress
