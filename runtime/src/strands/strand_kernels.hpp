#pragma once

#include "base/arena.hpp"
#include "strands/strand_state.hpp"

// The strands' vector code. Each call picks the widest target that the CPU has.
namespace flounce {

/// One step from `before` to `after`, whose bases are already set.
struct StrandStep {
  const StrandLayout& layout;
  const StrandParameters& parameters;
  std::span<const Transform> locals;
  std::span<const MovingShape> shapes;  ///< Every body, then the props, at the end of the step.
  std::span<const Index> near_props;
  glm::mat3 world_axes;
  const Flow& flow;
  const StrandInstant& before;
  StrandInstant& after;
  StrandScratch& scratch;
  float dynamics = 1.0F;  ///< Multiplies inertia and stiffness: 0 in a quasi-static step.
  glm::vec3 even_wind = flow.wind * flow.air_fraction();  ///< m/s.
};

/// What a step takes of the thread's scratch memory.
[[nodiscard]] inline std::span<RowPlanes> plane_scratch(const StrandLayout& layout) {
  std::size_t rows = 0;
  for (const StrandLevel& level : layout.levels) {
    rows = std::max(rows, level.has_links ? level.rows.size() : 0);
  }
  return Arena(thread_scratch(rows * sizeof(RowPlanes))).take<RowPlanes>(rows);
}

/// False if a number is no longer finite.
[[nodiscard]] bool step_strands(const StrandStep& step);

/// Turns each bone of `locals` by its weight of its swing, at `t` from 0 to 1 between two instants.
void swing_bones(const StrandLayout& layout, const StrandInstant& from, const StrandInstant& to,
                 float t, std::span<const simd::Floats> weights, std::span<Transform> locals);

}  // namespace flounce
