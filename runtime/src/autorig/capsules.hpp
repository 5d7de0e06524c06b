#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/body.hpp"

namespace flounce::rigging {

/// The groups of fitted colliders.
inline constexpr const char* trunk_group = "trunk";
inline constexpr const char* arms_group = "arms";
inline constexpr const char* legs_group = "legs";

/// Kinematic capsules or balls for each bone that carries a fair share of the body's skin, named
/// after it. Fingers count as their hand, and twist bones as their limb. What is carried gets its
/// own, and what swings gets none.
[[nodiscard]] std::vector<Body> fit_colliders(const Anatomy& anatomy);

/// A point of the model, as an offset in a bone's axes; rounded as a person would write it.
[[nodiscard]] glm::vec3 offset_in(const Anatomy& anatomy, Index bone, const glm::vec3& point);

}  // namespace flounce::rigging
