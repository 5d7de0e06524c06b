#pragma once

#include "base/arena.hpp"
#include "strands/held_bones.hpp"

// The strands' vector code. Each call picks the widest target that the CPU has.
namespace flounce {

/// What strands take of the thread's scratch memory. It is valid until that is next used.
struct StrandArena {
  explicit StrandArena(const StrandLayout& layout) {
    Arena counter;
    take(layout, counter);
    Arena arena(thread_scratch(counter.used()));
    take(layout, arena);
  }

  std::span<RowPlanes> planes;  ///< For the rows of one level.
  std::span<RowFrames> frames;  ///< For a trial step.
  std::span<RowMotion> motion;

 private:
  void take(const StrandLayout& layout, Arena& arena) {
    planes = arena.take<RowPlanes>(layout.widest_linked_level);
    frames = arena.take<RowFrames>(layout.rows.size() + layout.bundles.size());
    motion = arena.take<RowMotion>(layout.rows.size());
  }
};

/// One step, which updates `frames` and `motion` in place.
struct StrandStep {
  const StrandLayout& layout;
  const StrandParameters& parameters;
  std::span<const Transform> locals;
  std::span<const MovingShape> shapes;  ///< Every body, then the props, at the end of the step.
  std::span<const Index> near_props;
  const PropFilter& prop_filter;
  std::span<const HeldBone> held;
  glm::mat3 world_axes;
  const Flow& flow;
  std::span<const Base> last_bases;
  std::span<const Base> bases;  ///< At the end of the step.
  std::span<RowFrames> frames;
  std::span<RowMotion> motion;
  std::span<RowPlanes> planes;
  StrandScratch& scratch;
  /// Multiplies inertia and stiffness. At 0 the step is quasi-static, and leaves the moves alone.
  float dynamics = 1.0F;
  glm::vec3 even_wind = flow.wind * flow.air_fraction();  ///< m/s.
};

/// False if a number is no longer finite.
[[nodiscard]] bool step_strands(const StrandStep& step);

/// Turns each bone of `locals` by its weight of its swing, at `t` from 0 to 1 between two steps.
void swing_bones(const StrandLayout& layout, const StrandInstant& from,
                 std::span<const RowAhead> to, float t, std::span<const simd::Floats> weights,
                 std::span<Transform> locals);

}  // namespace flounce
