// What wind that varies, and any medium thicker than air, do to a row of tips.
#if defined(FLOUNCE_STRANDS_WEATHER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_WEATHER_INL
#undef FLOUNCE_STRANDS_WEATHER_INL
#else
#define FLOUNCE_STRANDS_WEATHER_INL
#endif

#include "environment/flow_inl.hpp"
#include "strands/strand_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A tip's move in the flow is (its move in still air + push)·kept.
struct Immersion {
  Vec3 push;  ///< m.
  Real kept;
};

/// Under water a strand is wisps of radius R and a fibre's density ρ_f. For each kilogram, a slip w
/// meets the drag (4·η/R + ρ·|w|/π)·w / (ρ_f·R), which is taken implicitly.
HWY_INLINE Immersion immerse(const StrandStep& step, simd::Slot at, const Vec3& tip,
                             const Vec3& move, Real bone_length) {
  constexpr float wisp_radius = 0.001F;  // m.
  const Flow& flow = step.flow;
  const RowParameters& row = step.parameters.rows[at.block];
  const float seconds = step.parameters.step;
  const Vec3 wind = wind_at(flow, tip) * (load(row.wind_scale, at.lane) * flow.air_fraction());
  const auto [orbit, depth] = waves_at(flow, tip);
  const Real wet = flow.has_surface ? wet_share(depth, 0.5F * bone_length) : 1.0F;
  const Vec3 medium = (flow.has_surface ? orbit : wind + orbit) * seconds;
  const Vec3 drift =
      (wind * (seconds * (1.0F - wet)) + medium * wet) * (1.0F - load(row.keep, at.lane));
  if (!flow.is_thick()) {
    return {drift, 1.0F};
  }
  const Real speed = length(move - medium) / (seconds * max(load(row.size, at.lane), 1e-12F));
  const Real rate = (4.0F * flow.viscosity / wisp_radius + speed * (flow.density / pi)) *
                    (1.0F / (fibre_density * wisp_radius));
  const Real drag = wet * rate * load(row.soak, at.lane);
  const Vec3 lift =
      Mat3(step.world_axes) * load(row.fall, at.lane) * (wet * (-flow.density / fibre_density));
  return {drift + lift + medium * drag, 1.0F / (1.0F + drag)};
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
