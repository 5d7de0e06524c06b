// The one sampler of wind and water, for many points at once.
#if defined(FLOUNCE_ENVIRONMENT_FLOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_ENVIRONMENT_FLOW_INL
#undef FLOUNCE_ENVIRONMENT_FLOW_INL
#else
#define FLOUNCE_ENVIRONMENT_FLOW_INL
#endif

#include <limits>

#include "environment/flow.hpp"
#include "simd/elementary_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// FlowSample, in lanes.
struct FlowSamples {
  Vec3 velocity;
  Real density;
  Real viscosity;
  Real depth;
};

/// A cubic in place of a sine, with a period of 1 and crests of 1. An eddy may have any shape.
HWY_INLINE Real ripple(Real turns) {
  const Real part = turns - hn::Round(turns.raw);
  return part * (5.196152F - 20.78461F * part * part);
}

HWY_INLINE Vec3 wind_at(const Flow& flow, const Vec3& point) {
  Vec3 velocity = flow.wind;
  const Real height = dot(point, flow.up);
  for (std::size_t layer = 0; layer < flow.shear_count; ++layer) {
    const Shear& shear = flow.shears[layer];
    velocity += Vec3(shear.gain) * clamp((height - shear.from) * shear.per_height, 0.0F, 1.0F);
  }
  if (flow.turbulent) {
    for (const Eddy& eddy : flow.eddies) {
      velocity += Vec3(eddy.velocity) * ripple(dot(point, eddy.turns) + eddy.phase);
    }
  }
  return velocity;
}

struct WaveSamples {
  Vec3 orbit;  ///< m/s.
  Real depth;  ///< m.
};

/// Waves are Airy's: under a surface at A·cos θ, with θ = k·x − ω·t, water
/// goes round in circles at the speed A·ω·e^(−k·depth).
HWY_INLINE WaveSamples waves_at(const Flow& flow, const Vec3& point) {
  Real depth = flow.surface - dot(point, flow.up);
  Vec3 orbit;
  if (const Swell& swell = flow.swell; swell.amplitude > 0.0F) {
    const Real angle = dot(point, swell.ahead) * swell.number + swell.phase;
    const auto [sine, cosine] = sine_and_cosine(angle);
    const Real fade = exp(clamp(depth * -swell.number, -30.0F, 0.0F));
    orbit = (Vec3(swell.ahead) * cosine + Vec3(flow.up) * sine) * (fade * swell.speed);
    depth += cosine * swell.amplitude;
  }
  return {orbit, depth};
}

/// Of the height of a thing that reaches so far above and below a point at that depth.
HWY_INLINE Real wet_share(Real depth, Real reach) {
  return clamp(0.5F + depth / max(2.0F * reach, 1e-20F), 0.0F, 1.0F);
}

/// See the scalar `sample`.
HWY_INLINE FlowSamples sample(const Flow& flow, const Vec3& point, Real reach) {
  const Vec3 wind = wind_at(flow, point);
  const auto [orbit, depth] = waves_at(flow, point);
  if (!flow.has_surface) {
    return {wind + orbit, flow.density, flow.viscosity, std::numeric_limits<float>::infinity()};
  }
  const Real wet = wet_share(depth, reach);
  const Real of_air = (1.0F - wet) * Medium::air.density;
  const Real density = of_air + wet * flow.density;
  const Real dry = of_air / max(density, 1e-20F);  // Each side counts by its mass.
  return {wind * dry + orbit * (1.0F - dry), density,
          (1.0F - wet) * Medium::air.viscosity + wet * flow.viscosity, depth};
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
