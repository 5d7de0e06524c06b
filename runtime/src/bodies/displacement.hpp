#pragma once

#include "collision/geometry.hpp"

// How much of a fluid a shape takes the place of. All is in the shape's own axes.
namespace flounce {

/// What of a shape lies under a level surface.
struct Displacement {
  float volume = 0.0F;      ///< m³.
  glm::vec3 centre{0.0F};   ///< Of that volume; m.
  float waterplane = 0.0F;  ///< The area in which the surface cuts the shape; m².
};

/// With its origin `depth` metres under a surface whose normal is `up`. `immersed` is all of it.
[[nodiscard]] Displacement displacement_of(const Geometry& geometry, const Displacement& immersed,
                                           const glm::vec3& up, float depth);

}  // namespace flounce
