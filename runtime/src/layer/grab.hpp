#pragma once

#include "base/math.hpp"
#include "flounce/controls.hpp"

namespace flounce {

inline constexpr std::size_t max_grabs = max_hands + max_poses;

/// Where a part is held.
struct Hold {
  Index point = 0;          ///< A strand's joint, a soft joint or a particle.
  float t = 1.0F;           ///< Of the way along a strand's bone.
  glm::vec3 in_body{0.0F};  ///< m.
  glm::vec3 offset{0.0F};   ///< From the hand to the held point; m.
  Index bone = no_index;    ///< What the part hangs from; no_index is the root.
};

/// A held point, and where it is to be at the end of the step.
struct Grab {
  Part part;
  Hold hold;
  glm::vec3 target{0.0F};
  glm::vec3 velocity{0.0F};  ///< Of the target; m/s.
};

}  // namespace flounce
