// Depth, distortion, and the eight live parameters that follow from them.
#if defined(FLOUNCE_TISSUE_SENSES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_TISSUE_SENSES_INL
#undef FLOUNCE_TISSUE_SENSES_INL
#else
#define FLOUNCE_TISSUE_SENSES_INL
#endif

#include "model/skinning_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// The size x of depth or distortion, and S(x) = x⁴ / (x⁴ + (1 − x)⁴), each split by sign so that
/// the side which does not apply is 0.
struct Cause {
  Real positive;
  Real negative;
  Real positive_curve;
  Real negative_curve;
};

HWY_INLINE Cause cause_of(Real amount) {
  const Real x = min(abs(amount), 1.0F);
  const Real rising = x * x * (x * x);
  const Real falling = (1.0F - x) * (1.0F - x) * ((1.0F - x) * (1.0F - x));
  const Real curve = rising / (rising + falling);
  const Mask positive = amount > 0.0F;
  return {select(positive, x, 0.0F), select(positive, 0.0F, x), select(positive, curve, 0.0F),
          select(positive, 0.0F, curve)};
}

HWY_INLINE Real effect_of(const ResponseWeights& weights, const Cause& depth, const Cause& strain) {
  const auto& [straight, curved] = weights;
  return (depth.positive * straight[0] + depth.positive_curve * curved[0] +
          depth.negative * straight[1] + depth.negative_curve * curved[1]) +
         (strain.negative * straight[2] + strain.negative_curve * curved[2] +
          strain.positive * straight[3] + strain.positive_curve * curved[3]);
}

/// Measures the joints against their neighbours and the centre.
inline void measure(TissueState& state) {
  const TissueLayout& layout = *state.layout;
  glm::vec4* targets = state.target_table.data();
  glm::vec4* offsets = state.offset_table.data();
  for (const Slot at : Slots{layout.joints.size()}) {
    store_points(load(state.targets[at.block].position, at.lane), 0.0F, targets + at.index());
    store_points(load(state.motion[at.block].offset, at.lane), 0.0F, offsets + at.index());
  }
  for (const Slot at : Slots{layout.joints.size()}) {
    const Vec3 target = load(state.targets[at.block].position, at.lane);
    const Vec3 offset = load(state.motion[at.block].offset, at.lane);
    Vec3 pull;
    Real apart;
    Real targets_apart;
    for (const simd::Indices& neighbour : layout.neighbours[at.block]) {
      const Vec3 link = gather(targets, neighbour, at.lane) - target;
      const Vec3 stretch = gather(offsets, neighbour, at.lane) - offset;
      pull += stretch;
      apart += length(link + stretch);
      targets_apart += length(link);
    }
    const Real size = load(state.targets[at.block].size, at.lane);
    const Vec3 from_center = target - state.center;
    const Real sunk = length(from_center) - length(from_center + offset);
    const Real strain = (apart - targets_apart) / max(targets_apart, 1e-9F);
    JointSenses& senses = state.senses[at.block];
    store(pull, senses.pull, at.lane);
    store(sunk / (size * state.parameters.depth_range), senses.depth, at.lane);
    store(strain / state.parameters.distortion_range, senses.distortion, at.lane);
  }
}

/// live = value · gradient(rim) · clamp(1 + effects, 0.25, 4), but collider depth adds its effects.
inline void sense(TissueState& state) {
  measure(state);
  const TissueParameters& parameters = state.parameters;
  for (const Slot at : Slots{state.senses.size()}) {
    JointSenses& senses = state.senses[at.block];
    const ParameterBlock& bases = parameters.base[at.block];
    const Cause depth = cause_of(load(senses.depth, at.lane));
    const Cause strain = cause_of(load(senses.distortion, at.lane));
    for (std::size_t name = 0; name < parameter::count; ++name) {
      const Real base = load(bases[name], at.lane);
      const Real effect = effect_of(parameters.responses[name], depth, strain);
      store(name == parameter::depth ? base + effect * parameters.radius
                                     : base * clamp(1.0F + effect, 0.25F, 4.0F),
            senses.live[name], at.lane);
    }
  }
}

HWY_INLINE Real live(const TissueState& state, parameter::Name name, Slot at) {
  return load(state.senses[at.block].live[name], at.lane);
}

/// A live length at the size of the joint's bones.
HWY_INLINE Real live_length(const TissueState& state, parameter::Name name, Slot at) {
  return live(state, name, at) * load(state.targets[at.block].size, at.lane);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
