#pragma once

#include <optional>

#include "autorig/anatomy.hpp"

namespace flounce::rigging {

/// The convex hull of two balls, each a centre and a radius; m.
using TaperedCapsule = std::array<glm::vec4, 2>;

/// What is known of the bone that some skin is on.
struct Core {
  glm::vec3 start{0.0F};
  glm::vec3 end{0.0F};  ///< The next joint, or the start again.
  /// One capsule reaches from joint to joint, so that it meets the next however the joint bends.
  bool is_limb = false;
};

/// Up to three capsules that hold nearly all of the skin, and little else. One more is added only
/// if that brings them nearer to it by `tolerance`; m.
[[nodiscard]] std::vector<TaperedCapsule> fit_capsules(std::span<const SkinPatch> skin,
                                                       const Core& core, float tolerance);

}  // namespace flounce::rigging
