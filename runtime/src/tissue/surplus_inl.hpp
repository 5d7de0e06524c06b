// Time-domain passivity control (Hannaford and Ryu, 2002). Live values, pressure and steered
// contacts are not conservative: round a closed path they can do work, and would then drive a joint
// for ever. So each joint counts the energy that they add, less what they take back, and damps that
// surplus away.
#if defined(FLOUNCE_TISSUE_SURPLUS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_TISSUE_SURPLUS_INL
#undef FLOUNCE_TISSUE_SURPLUS_INL
#else
#define FLOUNCE_TISSUE_SURPLUS_INL
#endif

#include "tissue/senses_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Counts work done on the joints, or by them where it is negative; J.
HWY_INLINE void add_surplus(TissueState& state, Slot at, Real work) {
  simd::Floats& surplus = state.motion[at.block].surplus;
  store(load(surplus, at.lane) + work, surplus, at.lane);
}

/// Counts the energy ½·Δk·x² + ½·Δm·v² that this step's spring and mass add, and pays off what it
/// can. Gives the drag d in kg: taking d·v from the momentum takes about d·v² from the energy.
HWY_INLINE Real drain_surplus(TissueState& state, Slot at, Real spring, Real mass) {
  // The most of its velocity that a joint loses in a step. From 0.5 the step can be unstable.
  constexpr float greatest_fraction = 0.4F;
  // Below this speed the drag fades, so that it does not switch on and off near rest; m/s.
  constexpr float slow_speed = 0.1F;

  JointMotion& motion = state.motion[at.block];
  const Vec3 offset = load(motion.offset, at.lane);
  const Vec3 velocity = load(motion.velocity, at.lane);
  const Real x2 = dot(offset, offset);
  const Real v2 = dot(velocity, velocity);
  const Real twice_energy = spring * x2 + mass * v2;
  const Real twice_before = load(motion.spring, at.lane) * x2 + load(motion.mass, at.lane) * v2;
  // The cap clears the count as a joint comes to rest, so that the next jiggle is a lively one.
  const Real surplus = clamp(load(motion.surplus, at.lane) + 0.5F * (twice_energy - twice_before),
                             0.0F, twice_energy);
  const Real slow = load(state.targets[at.block].size, at.lane) * slow_speed;
  const Real drag = min(surplus / (v2 + slow * slow + 1e-20F), mass * greatest_fraction);
  store(spring, motion.spring, at.lane);
  store(mass, motion.mass, at.lane);
  store(surplus - drag * v2, motion.surplus, at.lane);
  return drag;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
