// Gives back the volume that colliders have pressed out of a tissue.
#if defined(FLOUNCE_TISSUE_PRESSURE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_TISSUE_PRESSURE_INL
#undef FLOUNCE_TISSUE_PRESSURE_INL
#else
#define FLOUNCE_TISSUE_PRESSURE_INL
#endif

#include <algorithm>

#include "tissue/surplus_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Mesh pressure, a constraint on the volume V = Σ area · (normal · offset): one outward force,
/// times each joint's multiplier, that brings V back to 0 within this step. False if there is none.
///
/// Two caps bound it. Beyond twice the contact force it would damp free jiggle, and beyond about
/// the deepest dent's spring force it would raise a lip round a small region.
inline bool inflate(TissueState& state, float contact_force, float seconds) {
  simd::Floats volume{};
  simd::Floats compliance{};
  simd::Floats multipliers{};
  Real deepest;
  simd::Floats dents{};
  for (const Slot at : Slots{state.targets.size()}) {
    const JointBlock& joint = state.layout->joints[at.block];
    const JointTargets& target = state.targets[at.block];
    const Real size = load(target.size, at.lane);
    const Real area = load(joint.area, at.lane) * size * size;
    const Real present = load(joint.present, at.lane);
    const Real multiplier = live(state, parameter::pressure, at) * present;
    const Real height =
        dot(load(state.motion[at.block].offset, at.lane), load(target.normal, at.lane));
    accumulate(area * height, volume, at.lane);
    accumulate(area * multiplier / load(state.work[at.block].inertia, at.lane), compliance,
               at.lane);
    accumulate(load(state.parameters.base[at.block][parameter::pressure], at.lane) * present,
               multipliers, at.lane);
    const Real dent = max(-height, 0.0F) * live(state, parameter::spring, at) * present;
    deepest = max(deepest, dent);
    accumulate(dent, dents, at.lane);
  }
  const float volume_per_newton = sum_of(compliance) * seconds * seconds;
  if (volume_per_newton <= 0.0F) {
    return false;
  }
  // The more of the region a dent takes up, the less skin is left to swell, and the lower the cap.
  const float mean_dent = sum_of(dents) / static_cast<float>(state.layout->joint_count);
  // In units of the deepest dent's force, it falls from the first to the second.
  constexpr float cap_of_narrow_dent = 1.3F;
  constexpr float cap_of_wide_dent = 0.35F;
  constexpr float fall_per_mean_dent = 3.5F;
  const float lip_cap =
      std::max(cap_of_narrow_dent * max_of(deepest) - fall_per_mean_dent * mean_dent,
               cap_of_wide_dent * max_of(deepest));
  const float force = std::min(
      {-sum_of(volume) / volume_per_newton, 2.0F * contact_force / sum_of(multipliers), lip_cap});
  if (force <= 0.0F) {
    return false;
  }
  for (const Slot at : Slots{state.targets.size()}) {
    JointMotion& motion = state.motion[at.block];
    const Vec3 normal = load(state.targets[at.block].normal, at.lane);
    const Real impulse = live(state, parameter::pressure, at) * (force * seconds);
    const Real rise = impulse * seconds / load(state.work[at.block].inertia, at.lane);
    store(load(motion.offset, at.lane) + normal * rise, motion.offset, at.lane);
    add_surplus(state, at, impulse * dot(normal, load(motion.velocity, at.lane)));
  }
  return true;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
