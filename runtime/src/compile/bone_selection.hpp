#pragma once

#include <string>
#include <vector>

#include "compile/draft.hpp"

namespace flounce {

/// A bone that swings.
struct Segment {
  Index bone = 0;
  Index tip = no_index;    ///< The bone that it points at, or no_index for an added tip.
  Index above = no_index;  ///< The segment that it hangs from.
  Index depth = 0;
  glm::vec3 end{0.0F};  ///< Its far end at rest, in model space.
};

/// The segments under one root, parents first. Its main line, of first children, leads.
using Lock = std::vector<Segment>;

/// The bones that a chain's `roots`, `chains` and `tipLength` choose, in the order given.
[[nodiscard]] std::vector<Lock> select_bones(const BodyChain& chain, const std::string& path,
                                             const Skeleton& skeleton, Diagnostics& diagnostics);

}  // namespace flounce
