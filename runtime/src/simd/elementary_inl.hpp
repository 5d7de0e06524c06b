// Elementary functions as wide as the CPU, good to a few units in a float's last place. Highway's
// own use fused multiply-add where there is one, and so differ between targets.
#if defined(FLOUNCE_SIMD_ELEMENTARY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_ELEMENTARY_INL
#undef FLOUNCE_SIMD_ELEMENTARY_INL
#else
#define FLOUNCE_SIMD_ELEMENTARY_INL
#endif

#include "base/math.hpp"
#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// a + b·x + c·x² + d·x³, by Estrin's scheme.
HWY_INLINE Real cubic(Real x, float a, float b, float c, float d) {
  return a + b * x + (c + d * x) * (x * x);
}

/// x − multiple·unit. The unit is split so that the larger product is exact (Cody and Waite).
HWY_INLINE Real less_multiple(Real x, Real multiple, double unit) {
  const float head = static_cast<float>(static_cast<int>(unit * 256.0)) / 256.0F;
  return x - multiple * head - multiple * static_cast<float>(unit - head);
}

struct SineAndCosine {
  Real sine;
  Real cosine;
};

/// Taylor series about the nearest quarter turn.
HWY_INLINE SineAndCosine sine_and_cosine(Real angle) {
  const Real quarters = round(angle * (2.0F / pi));
  const Real x = less_multiple(angle, quarters, std::numbers::pi / 2.0);
  const Real square = x * x;
  const Real sine =
      x + x * square * cubic(square, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880);
  const Real cosine = 1.0F + square * cubic(square, -0.5F, 1.0F / 24, -1.0F / 720, 1.0F / 40320);
  const Real quadrant = quarters - 4.0F * round(quarters * 0.25F);  // From -2 to 2.
  const Real along = 1.0F - abs(quadrant);
  const Real across = quadrant * (1.0F + along);
  return {sine * along + cosine * across, cosine * along - sine * across};
}

HWY_INLINE Real sin(Real angle) { return sine_and_cosine(angle).sine; }
HWY_INLINE Real cos(Real angle) { return sine_and_cosine(angle).cosine; }

/// A minimax polynomial in the first octant.
HWY_INLINE Real atan2(Real y, Real x) {
  const Real slope = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-20F);
  const Real square = slope * slope;
  const Real low = cubic(square, -0.333331525F, 0.199937731F, -0.142110556F, 0.106660038F);
  const Real high = cubic(square, -0.0755221248F, 0.0432118364F, -0.0163679123F, 0.0029206879F);
  const Real least = slope + slope * square * (low + high * (square * square * (square * square)));
  const Real acute = select(abs(y) > abs(x), pi / 2.0F - least, least);
  return copy_sign(select(copy_sign(1.0F, x) < 0.0F, pi - acute, acute), y);
}

/// For powers from -87 to 87: a Taylor series, times a power of two.
HWY_INLINE Real exp(Real power) {
  const Real doublings = round(power * std::numbers::log2e_v<float>);
  const Real x = less_multiple(power, doublings, std::numbers::ln2);
  const Real high = cubic(x, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040);
  const auto exponent = hn::ConvertTo(hn::RebindToSigned<Tag>(), (doublings + 127.0F).raw);
  return (cubic(x, 1.0F, 1.0F, 0.5F, 1.0F / 6) + high * (x * x * (x * x))) *
         hn::BitCast(Tag(), hn::ShiftLeft<23>(exponent));
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
