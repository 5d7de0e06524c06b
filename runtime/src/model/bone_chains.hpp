#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "flounce/body_chain.hpp"
#include "model/skeleton.hpp"

namespace flounce {

/// A bone that swings.
struct Segment {
  Index bone = 0;
  Index tip = no_index;    ///< The bone that it points at, or no_index for a point in space.
  Index above = no_index;  ///< The segment that it hangs from.
  Index depth = 0;
  glm::vec3 end{0.0F};  ///< Its far end at rest, in model space.
  float length = 0.0F;  ///< m.
};

/// The segments under one root, parents first. Its main line, of the longest branches, leads.
using BoneChain = std::vector<Segment>;

/// What a body chain or a strand says of its bones.
struct Selectors {
  std::span<const std::string> roots;
  std::span<const std::vector<std::string>> chains;
  float tip_length = 0.0F;
};

/// The bones that they choose, in the order given. It stops once past `limit` segments.
[[nodiscard]] std::vector<BoneChain> select_bones(const Selectors& selectors, std::size_t limit,
                                                  const std::string& path, const Skeleton& skeleton,
                                                  Diagnostics& diagnostics);

/// A link between neighbouring chains may shrink and stretch by these fractions of its rest length.
inline constexpr float link_slack = 0.5F;
inline constexpr float link_stretch = 0.1F;

/// Calls `link` with the segments at each depth of each two neighbouring main lines.
template <typename Link>
void for_each_link(std::span<const BoneChain> bone_chains, Links links, const Link& link) {
  const bool closed = links == Links::loop && bone_chains.size() > 2;
  for (std::size_t next = 1; links != Links::none && next < bone_chains.size() + (closed ? 1 : 0);
       ++next) {
    const BoneChain& first = bone_chains[next - 1];
    const BoneChain& second = bone_chains[next % bone_chains.size()];
    for (Index depth = 0; depth < std::min(first.size(), second.size()) &&
                          first[depth].depth == depth && second[depth].depth == depth;
         ++depth) {
      link(first[depth], second[depth]);
    }
  }
}

}  // namespace flounce
