#pragma once

#include <vector>

#include "outfits/mannequin.hpp"

namespace flounce::tailoring {

/// For each bone of `source`, those of `target` with its name: whatever the case and the namespace,
/// and without a prefix and a suffix that the source's bones share, as in `Coat_Hips.001`.
[[nodiscard]] std::vector<std::vector<Index>> find_namesakes(const Mannequin& source,
                                                             const Mannequin& target);

}  // namespace flounce::tailoring
