// Cloth close to a pin that is deep in a collider, as when a dance puts an arm through the waist,
// has no right way out, and would be wrapped round the far side. So that collider lets it go.
#if defined(FLOUNCE_CLOTH_TRAPPED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_TRAPPED_INL
#undef FLOUNCE_CLOTH_TRAPPED_INL
#else
#define FLOUNCE_CLOTH_TRAPPED_INL
#endif

#include "cloth/contacts_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// How much deeper in a collider some pins are than at rest; m.
HWY_INLINE Real sunk_by(const ClothStep& step, Index collider, const Vec3& now, const Vec3& rest) {
  const std::vector<PosedShape>& bodies = step.parameters.rest_bodies;
  const Real depth = -nearest_surface(step.shapes[collider], now).distance;
  return collider < bodies.size() && any(depth > 0.0F)
             ? depth + min(nearest_surface(bodies[collider], rest).distance, 0.0F)
             : depth;
}

inline bool has_engulfed_a_pin(const ClothStep& step, Index collider) {
  for (const Slot at : Slots{step.shapes[collider].bounded ? step.layout.pin_blocks : 0}) {
    const Real depth = sunk_by(step, collider, load(step.state.targets[at.block], at.lane),
                               load(step.parameters.rest[at.block], at.lane));
    if (any(is_present(step.layout, at.index()) & (depth > step.parameters.thickness))) {
      return true;
    }
  }
  return false;
}

/// Takes the trapped particles, and their edges, out of the collider's near lists.
inline void release_trapped(const ClothStep& step, Index collider) {
  constexpr float least_depth = 0.4F;  // Of the way from a particle to its nearest pin.
  const ClothLayout& layout = step.layout;
  std::vector<std::uint32_t>& trapped = step.state.trapped;
  std::ranges::fill(trapped, 0U);
  for (const Slot at : Slots{layout.blocks, layout.pin_blocks}) {
    if (const auto tethers = layout.tethers[at.block]; !tethers.empty()) {
      const simd::Indices& pins = tethers.front().pin;
      const Real depth = sunk_by(step, collider, gather(step.state.points.data(), pins, at.lane),
                                 gather(step.parameters.rest_table.data(), pins, at.lane));
      const TetherParameters& tether = step.parameters.tethers[layout.tethers.start_of(at.block)];
      trapped[at.block] |= bits_of(depth > load(tether.length, at.lane) * least_depth, at.lane);
    }
  }
  const auto is_trapped = [&](Index particle) {
    const auto [block, lane] = simd::slot_of(particle);
    return particle < layout.spare() && (trapped[block] >> lane & 1U) != 0;
  };
  step.state.near_particles.drop(collider, [&](Index block) { return trapped[block]; });
  step.state.near_hinges.drop(collider, [&](Index block) {
    const HingeBlock& hinge = layout.hinges[block];
    std::uint32_t lanes = 0;
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      lanes |= is_trapped(hinge.a[lane]) || is_trapped(hinge.b[lane]) ? 1U << lane : 0U;
    }
    return lanes;
  });
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
