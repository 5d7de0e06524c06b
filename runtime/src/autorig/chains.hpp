#pragma once

#include "autorig/anatomy.hpp"

namespace flounce::rigging {

/// The bones that swing from one root: a lock of hair, an ear, one rib of a skirt.
struct Chain {
  Role role = Role::unknown;
  /// Each from its first bone to its last. The longest leads, and the rest branch off it.
  std::vector<std::vector<Index>> lines;
  bool whole = true;  ///< It holds every bone below its root.
  glm::vec3 tip_direction{0.0F};
  float tip = 0.0F;     ///< How far the last bone's skin reaches past it; m.
  float length = 0.0F;  ///< Of the leading line, with the tip; m.
  float hang = 0.0F;    ///< The fraction of that length that leads downward.

  [[nodiscard]] Index root() const { return lines[0][0]; }
};

/// The chain from a bone down, without helpers and bones in use.
[[nodiscard]] Chain chain_from(const Anatomy& anatomy, Index root, Role role);

struct FoundChains {
  std::vector<Chain> chains;
  std::vector<Index> stiff;  ///< Bones that ought to swing, but have no chain to do it with.
};

[[nodiscard]] FoundChains find_chains(const Anatomy& anatomy);

}  // namespace flounce::rigging
