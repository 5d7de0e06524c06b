#pragma once

#include <optional>
#include <vector>

#include "flounce/clip.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// For each bone of `source`, the bone of `target` with its name or path, or no_index.
[[nodiscard]] std::vector<Index> match_bones(const Model& source, const Model& target);

/// How many times longer the target's bones are: the median, if any matched bone has a length.
[[nodiscard]] std::optional<float> size_ratio(const Model& source, const Model& target,
                                              const std::vector<Index>& matches);

/// Points clips made for `source` at `target`. Tracks with no match are dropped with a warning;
/// if that is all of them, it throws BadFile.
void rebind_clips(std::vector<Clip>& clips, const Model& source, const Model& target,
                  const std::vector<Index>& matches, Diagnostics& diagnostics);

}  // namespace flounce
