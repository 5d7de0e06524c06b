// What holds a cloth together: its hinges and its tethers.
#if defined(FLOUNCE_CLOTH_SPRINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_SPRINGS_INL
#undef FLOUNCE_CLOTH_SPRINGS_INL
#else
#define FLOUNCE_CLOTH_SPRINGS_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "simd/scatter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Gathers four particles once for both of a hinge's springs.
template <bool Curled>
HWY_INLINE void solve_hinge(const HingeBlock& hinge, const HingeParameters& tuned, std::size_t lane,
                            glm::vec4* points) {
  Fours a = gather_points(points, hinge.a, lane);
  Fours b = gather_points(points, hinge.b, lane);

  // (l² − r²)/(l² + r²) is 1 − r/l near rest, and needs no root (Jakobsen, Advanced Character
  // Physics, 2001).
  const Vec3 span = b.first - a.first;
  const Real squared = dot(span, span);
  const Real rest = load(tuned.rest_squared, lane);
  const Real pull =
      max((squared - rest) * load(tuned.spring_gain, lane),
          (squared - load(tuned.longest_squared, lane)) * load(tuned.limit_gain, lane)) /
      (squared + rest);
  a.first += span * (pull * a.fourth);
  b.first -= span * (pull * b.fourth);

  Fours c = gather_points(points, hinge.c, lane);
  Fours d = gather_points(points, hinge.d, lane);
  const Real c_share = load(tuned.c_share, lane);
  const Real d_share = 1.0F - c_share;
  const Real b_share = load(tuned.b_share, lane);
  const Vec3 edge = b.first - a.first;
  const Vec3 to_c = (c.first - a.first) * c_share;
  const Vec3 to_d = (d.first - a.first) * d_share;
  Vec3 gap = to_c + to_d - edge * b_share;
  if constexpr (Curled) {
    gap -= cross(edge, to_d - to_c) * load(tuned.curl, lane);
  }
  const Real gain = load(tuned.bend_gain, lane);
  a.first += gap * (gain * a.fourth * (1.0F - b_share));
  b.first += gap * (gain * b.fourth * b_share);
  c.first -= gap * (gain * c.fourth * c_share);
  d.first -= gap * (gain * d.fourth * d_share);

  scatter_points(a, points, hinge.a, lane);
  scatter_points(b, points, hinge.b, lane);
  scatter_points(c, points, hinge.c, lane);
  scatter_points(d, points, hinge.d, lane);
}

template <bool Curled>
void solve_hinges(const ClothStep& step) {
  const HingeBlock* hinges = step.layout.hinges.data();
  const HingeParameters* tuned = step.parameters.hinges.data();
  glm::vec4* points = step.state.points.data();
  for (const simd::Slot at : Slots{step.layout.hinges.size()}) {
    solve_hinge<Curled>(hinges[at.block], tuned[at.block], at.lane, points);
  }
}

/// A tether only pulls: as a spring from its own length on, and without fail from its longest.
HWY_INLINE Vec3 tethered(const ClothStep& step, simd::Slot at, Vec3 position) {
  const TetherParameters* tuned =
      step.parameters.tethers.data() + step.layout.tethers.start_of(at.block);
  for (const TetherBlock& tether : step.layout.tethers[at.block]) {
    const Vec3 span = position - gather(step.state.points.data(), tether.pin, at.lane);
    const Real rest = load(tuned->length, at.lane);
    const Real size = max(length(span), rest);
    const Real excess =
        max((size - rest) * load(tuned->share, at.lane), size - rest * step.parameters.longest);
    position -= span * (excess / max(size, 1e-18F));
    ++tuned;
  }
  return position;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
