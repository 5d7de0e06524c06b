#pragma once

#include <cstdint>
#include <vector>

#include "base/index_range.hpp"

namespace flounce {

/// What a kinematic body follows.
enum class Follows : std::uint8_t {
  bone,           ///< Its bone as physics leaves it, or the root if it has none.
  animated_bone,  ///< Its bone as animated, because its own chain drives that bone.
  world,          ///< Nothing: it stays where it was put.
};

/// How bodies and bones move one another. It is all that the poser and the other layers know of the
/// bodies' structure. Kinematic bodies come first, and a parent before its children.
struct PoseGraph {
  struct Node {
    Index carrier = no_index;  ///< The bone that it sits on at rest, or no_index for the root.
    Index parent = no_index;   ///< The body that a dynamic one hangs from.
    Follows follows = Follows::bone;
  };

  std::vector<Node> bodies;
  Index first_dynamic = 0;
  std::vector<IndexRange> islands;    ///< Dynamic bodies that are joined to one another.
  std::vector<Index> driver_of_bone;  ///< The dynamic body that moves each bone, or no_index.

  [[nodiscard]] bool is_dynamic(Index body) const { return body >= first_dynamic; }
};

}  // namespace flounce
