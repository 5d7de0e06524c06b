#pragma once

#include <optional>

#include "autorig/chains.hpp"
#include "flounce/rig.hpp"

namespace flounce::rigging {

/// A chain whose skin goes round an arm, as a sleeve's does. No collider can hold such a chain, for
/// its bones lie within the arm or alongside it.
struct Cuff {
  std::vector<Index>
      limbs;               ///< For each bone of the chain's leading line, the arm's bone beside it.
  float max_angle = 0.0F;  ///< By which each can swing before its skin meets the arm; degrees.

  /// Whether the animation carries each bone with its part of the arm.
  [[nodiscard]] bool is_carried(const Anatomy& anatomy, const Chain& chain) const;
};

[[nodiscard]] std::optional<Cuff> find_cuff(const Anatomy& anatomy, const Chain& chain);

/// For a cuff that is not carried: a body on each of its bones, jointed to the arm.
void joint_to_arm(const Anatomy& anatomy, const Chain& chain, const Cuff& cuff, Rig& rig);

}  // namespace flounce::rigging
