#pragma once

#include "strands/strand_state.hpp"

namespace flounce {

/// A bone between a grab and its chain's root. A step gives it this direction and stretch in place
/// of its own swing, and then limits it and collides it as any other.
struct HeldBone {
  Index joint = 0;
  simd::Slot slot;
  glm::vec3 direction{0.0F};
  float gain = 0.0F;     ///< As in RowFrames.
  float lever = 0.0F;    ///< From its head to its tip, or to the held point, with no stretch; m.
  glm::vec3 last{0.0F};  ///< That lever after the last step, as a vector.
};

/// Bends chains to their grabs by inverse kinematics, as a bone cannot pull the one above it.
struct HeldBonePlanner {
  const StrandLayout& layout;
  const StrandParameters& parameters;
  const StrandInstant& last;
  std::span<const Base> next_bases;
  const LayerInput& input;
  std::vector<HeldBone>& bones;

  /// Fills `bones` for the input's grabs. Where two share bones, the earlier has them.
  void plan() const;
};

/// After the last step.
[[nodiscard]] inline glm::vec3 point_on_bone(const StrandInstant& instant, simd::Slot slot,
                                             float t) {
  return glm::mix(instant.frames[slot.block].position.get(slot.lane),
                  instant.motion[slot.block].tip.get(slot.lane), t);
}

}  // namespace flounce
