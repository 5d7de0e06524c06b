#pragma once

#include "environment/flow.hpp"
#include "simd/blocks.hpp"

namespace flounce {

/// A place is a whole number of these parts of the box, from its middle. So it is as exact at the
/// edge of a large box as anywhere, and overflow brings a particle back in at the other side.
inline constexpr float parts_of_box = 0x1p32F;

struct ParticleBlock {
  std::array<simd::Block<std::int32_t>, 3> place{};
  simd::Vectors velocity;  ///< Without cohesion's drift; m/s.
  simd::Floats radius{};   ///< m.
  simd::Floats density{};  ///< kg/m³.
  simd::Floats age{};      ///< Negative if the last step has recycled it; s.
  simd::Floats drag{};     ///< N.
};

/// All of one system, at its last step.
struct Swarm {
  std::vector<ParticleBlock> blocks;
  std::vector<simd::Vectors> drifts;  ///< What cohesion adds to each velocity; empty with none.
  glm::vec3 size{1.0F};               ///< Of the box; m.
};

/// Gives each the velocity at which it would fall steadily. `flow` is seen from the box's middle.
void settle_swarm(Swarm& swarm, const Flow& flow);

void step_swarm(Swarm& swarm, const Flow& flow, float seconds);

/// Writes where each was `seconds` before the last step ended, if the box's middle is at `middle`,
/// and its radius. `points` has room for whole blocks.
void locate_swarm(const Swarm& swarm, float seconds, const glm::vec3& middle, glm::vec4* points);

}  // namespace flounce
