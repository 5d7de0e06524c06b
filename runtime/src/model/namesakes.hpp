#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "flounce/model.hpp"

// The parts of two models that share their names.
namespace flounce {

/// Pairs the first of a name with the first, the second with the second, and so on.
template <typename Named>
[[nodiscard]] std::vector<Index> match_by_name(const std::vector<Named>& sources,
                                               const std::vector<Named>& targets) {
  std::multimap<std::string_view, Index> unclaimed;
  for (Index index = 0; index < targets.size(); ++index) {
    unclaimed.emplace(targets[index].name, index);
  }
  std::vector<Index> matches(sources.size(), no_index);
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const auto [first, last] = unclaimed.equal_range(sources[index].name);
    if (first != last) {
      matches[index] = first->second;
      unclaimed.erase(first);
    }
  }
  return matches;
}

/// Whether a bone of `source` has a match in `target` that rests as it does, in its parent's match.
[[nodiscard]] inline bool rests_as_its_match(const Model& source, const Model& target,
                                             std::span<const Index> matches, Index bone) {
  if (matches[bone] == no_index) {
    return false;
  }
  const Bone& own = source.bones[bone];
  const Bone& match = target.bones[matches[bone]];
  return match.rest == own.rest &&
         (own.parent == no_index ? match.parent == no_index
                                 : match.parent != no_index && match.parent == matches[own.parent]);
}

}  // namespace flounce
