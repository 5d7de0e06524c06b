#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/math.hpp"

// Lengths are the target's, in metres with Y up.
namespace flounce {

struct FootPose {
  glm::vec3 ankle{0.0F};
  glm::vec3 toe{0.0F};
  /// How much higher each is than in a foot that stands flat on the floor.
  float ankle_lift = 0.0F;
  float toe_lift = 0.0F;

  [[nodiscard]] float lift() const { return std::min(ankle_lift, toe_lift); }
};

/// One leg at one time, turned as the source's is.
struct LegPose {
  glm::vec3 hip{0.0F};
  glm::vec3 knee{0.0F};
  glm::vec3 knee_axis{0.0F};  ///< The knee bends by a positive turn about this.
  FootPose foot;
  FootPose source_foot;  ///< Scaled to the target.
};

using LegPoses = std::array<LegPose, 2>;

/// What to add to a pose: a move of the whole figure, and turns in the figure's axes.
struct LegCorrection {
  glm::vec3 shift{0.0F};
  std::array<glm::quat, 2> thighs{no_rotation, no_rotation};
  std::array<glm::quat, 2> shins{no_rotation, no_rotation};
};

/// For each time of a clip, what keeps the target's feet as far off the floor as the source's, and
/// still while those are. Legs of the source's proportions need nothing.
[[nodiscard]] std::vector<LegCorrection> plant_feet(std::span<const LegPoses> poses,
                                                    float leg_length);

}  // namespace flounce
