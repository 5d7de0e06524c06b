// A cloth's step, compiled once for each of Highway's targets: position-based dynamics with
// compliant constraints, as in XPBD. It takes short substeps of one Gauss-Seidel pass each, which
// is stiffer than as many passes over one step (Macklin and others, Small Steps in Physics
// Simulation, 2019).
#include "cloth/cloth_kernels.hpp"

#include "cloth/handful.hpp"
#include "cloth/rods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/cloth_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cloth/drag_inl.hpp"
#include "cloth/folds_inl.hpp"
#include "cloth/near_inl.hpp"
#include "cloth/springs_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

/// Slower than this on average, a cloth's damping rises sixfold, so that it comes wholly to rest
/// and rounding cannot keep it astir; m/s.
constexpr float stillness = 0.005F;
constexpr float still_damping = 5.0F;  // What it then gains, in multiples of its own.

/// Slower than this on average, a cloth's folds hold one another still; m/s.
constexpr float heap_speed = 0.05F;

class ClothStepper {
 public:
  explicit ClothStepper(const ClothStep& step)
      : step_(step),
        layout_(step.layout),
        cloth_(step.parameters),
        state_(step.state),
        has_drag_(step.flow.density > 0.0F || step.flow.viscosity > 0.0F || step.flow.has_surface),
        is_heap_(cloth_.self_collision && state_.speed < heap_speed),
        keep_(portable::pow(
            cloth_.keep, 1.0F + still_damping * std::max(1.0F - state_.speed / stillness, 0.0F))),
        fall_(step.gravity * (cloth_.size * cloth_.substep * cloth_.substep)) {}

  bool run() {
    state_.limits.begin_step(state_.speed);
    if (state_.limits.is_calm()) {
      watch_long_edges(step_);
    }
    NearFinder(step_).find();
    if (cloth_.self_collision) {
      FoldFinder(step_).find();
    }
    if (has_drag_) {
      for (const Slot at : free_slots()) {
        find_drag(step_, at, keep_);
      }
    }
    for (const Slot at : free_slots()) {
      const Fours point = load_points(&state_.points[at.index()]);
      predict(at, point, load(state_.moves[at.block], at.lane));
    }
    for (int substep = 1; substep <= cloth_.substeps; ++substep) {
      const float t = static_cast<float>(substep) / static_cast<float>(cloth_.substeps);
      move_pins(t);
      move_shapes(t);
      for (const Grab& grab : step_.grabs) {
        if (grab.part == step_.part) {
          pull_handful(step_, grab, t);
        }
      }
      solve_coupled();
      finish_substep(t, substep == cloth_.substeps);
    }
    constexpr float fastest = 1e4F;  // m/s at scale 1.
    const std::size_t particles =
        std::max<std::size_t>(layout_.blocks - layout_.pin_blocks, 1) * simd::block_size;
    state_.speed = sum_of(travel_) / (static_cast<float>(particles) * cloth_.size * cloth_.substep);
    return state_.speed < fastest;
  }

 private:
  [[nodiscard]] HWY_INLINE Slots free_slots() const { return {layout_.blocks, layout_.pin_blocks}; }

  [[nodiscard]] HWY_INLINE Vec3 target_at(Slot at, float t) const {
    const Vec3 last = load(state_.targets[at.block], at.lane);
    return last + (load(state_.last_targets[at.block], at.lane) - last) * (1.0F - t);
  }

  /// Starts a substep by Verlet integration: each particle goes on by its last move, and by the
  /// forces on it.
  HWY_INLINE void predict(Slot at, const Fours& point, const Vec3& move) {
    const DragBlock& drag = state_.drags[at.block];
    const Vec3 forced = has_drag_ ? load(drag.keep, at.lane) * move + load(drag.push, at.lane)
                                  : move * keep_ + fall_;
    const Vec3 next = select(point.fourth > 0.0F, forced, Vec3());
    store(next, state_.moves[at.block], at.lane);
    store(point.first, state_.origins[at.block], at.lane);
    if (shares_starts()) {
      store_points(point.first, point.fourth, &state_.starts[at.index()]);
    }
    store_points(point.first + next, point.fourth, &state_.points[at.index()]);
  }

  [[nodiscard]] HWY_INLINE bool shares_starts() const {
    return cloth_.self_collision || !state_.near_hinges.all().empty();
  }

  void move_pins(float t) {
    for (const Slot at : Slots{layout_.pin_blocks}) {
      const Vec3 start = load_points(&state_.points[at.index()]).first;
      const Vec3 target = target_at(at, t);
      store_points(start, 0.0F, &state_.starts[at.index()]);
      store_points(target, 0.0F, &state_.points[at.index()]);
      store(target - start, state_.moves[at.block], at.lane);
    }
  }

  void move_shapes(float t) {
    for (const Index collider : state_.near_cloth) {
      step_.between[collider] =
          step_.shapes[collider].part_way(t, 1.0F / static_cast<float>(cloth_.substeps));
    }
  }

  /// Projects the constraints that join several particles.
  void solve_coupled() {
    if (cloth_.is_curled) {
      solve_hinges<true>(step_);
    } else {
      solve_hinges<false>(step_);
    }
    solve_tethers(step_);
    state_.limits.hold(layout_, cloth_, state_.points);
    if (is_heap_) {
      state_.self_contacts.settle(cloth_, state_.points, state_.starts, state_.grips);
    } else if (cloth_.self_collision) {
      state_.self_contacts.solve(cloth_, state_.points, state_.starts);
    }
    for (const NearCollider& near : state_.near_hinges.all()) {
      for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
        if (any(lanes_of(near.lanes, lane))) {
          HingeContacts(step_, near, lane).resolve();
        }
      }
    }
    for (const std::vector<Index>& rod : layout_.rods) {
      straighten_rod(rod, cloth_, state_.points);
    }
  }

  /// Ends a substep with the constraints on single particles. Colliders come last, so that they
  /// always hold.
  void finish_substep(float t, bool is_last) {
    const float rounding = 5e-7F * std::min(cloth_.size, 1.0F);  // m.
    std::span<const NearCollider> later = state_.near_particles.all();
    for (const Slot at : free_slots()) {
      const auto [sprung, inverse_mass] = load_points(&state_.points[at.index()]);
      const Vec3 start = load(state_.origins[at.block], at.lane);
      Vec3 position = state_.near_hinges.all().empty() && !is_heap_
                          ? sprung
                          : gripped(step_, at, start, sprung);
      if (cloth_.has_pose_gain) {
        position += (target_at(at, t) - position) * load(cloth_.pose_gains[at.block], at.lane);
      }
      if (cloth_.has_max_distance) {
        const Vec3 stray = position - target_at(at, t);
        position += clamp_length(stray, load(cloth_.max_distances[at.block], at.lane)) - stray;
      }
      const Vec3 untouched = position;
      for (const std::vector<BackstopBlock>* stops : {&state_.layer_stops, &state_.skin_stops}) {
        if (!stops->empty()) {
          position = backstopped(cloth_, (*stops)[at.block], at.lane, t, start, position);
        }
      }
      for (const NearCollider& near : near_block(later, at.block)) {
        position = collided(step_, near, at.lane, start, position);
      }
      if (is_heap_) {
        store_points(position - untouched, 0.0F, &state_.grips.supports[at.index()]);
      }
      // Only what was corrected joins the move, and not how its sum with the start was rounded. A
      // correction that is itself no more than rounding would make a weightless cloth creep.
      const Vec3 predicted_move = load(state_.moves[at.block], at.lane);
      const Vec3 predicted = start + predicted_move;
      const Mask is_real = dot(position - predicted, position - predicted) > rounding * rounding;
      position = coarsened(select(is_real, position, predicted));
      const Vec3 move = coarsened(predicted_move + (position - predicted));
      if (is_last) {
        store_points(position, inverse_mass, &state_.points[at.index()]);
        store(move, state_.moves[at.block], at.lane);
        accumulate(abs(move.x) + abs(move.y) + abs(move.z), travel_, at.lane);
      } else {
        predict(at, {position, inverse_mass}, move);
      }
    }
  }

  const ClothStep& step_;
  const ClothLayout& layout_;
  const ClothParameters& cloth_;
  ClothState& state_;
  bool has_drag_;
  bool is_heap_;
  float keep_;             ///< Fraction of velocity that damping leaves after a substep.
  glm::vec3 fall_;         ///< In a substep; m.
  simd::Floats travel_{};  ///< The sum of the last moves.
};

bool step_one_cloth(const ClothStep& step) { return ClothStepper(step).run(); }

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(step_one_cloth);

bool step_cloth(const ClothStep& step) { return HWY_DYNAMIC_DISPATCH(step_one_cloth)(step); }

}  // namespace flounce
#endif
