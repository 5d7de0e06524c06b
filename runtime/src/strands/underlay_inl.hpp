// How a vector of tips lies over the sheets that its strands name.
#if defined(FLOUNCE_STRANDS_UNDERLAY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_UNDERLAY_INL
#undef FLOUNCE_STRANDS_UNDERLAY_INL
#else
#define FLOUNCE_STRANDS_UNDERLAY_INL
#endif

#include "collision/segment_inl.hpp"
#include "strands/strand_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Calls `visit(lanes, panel, surface)` for each panel within `range` of a tip, which it may move.
/// A panel's edges are round, so that each push is along a distance field and adds no energy.
template <typename Tip, typename Visit>
HWY_INLINE void for_near_panels(const StrandStep& step, simd::Slot at, Mask among, Real range,
                                const Tip& tip, const Visit& visit) {
  const StrandRow& row = step.layout.rows[at.block];
  for (const auto [underlay, over] : step.layout.bundles[row.bundle].underlays) {
    const Mask lanes = among & lanes_of(over, at.lane);
    for (const FlatPanel& panel : step.scratch.underlays[underlay]) {
      const Vec3 apart = tip() - panel.centre;
      const Mask in_reach =
          lanes & (dot(apart, apart) < (range + panel.reach) * (range + panel.reach));
      if (!any(in_reach)) {
        continue;
      }
      const Vec3 normal = panel.normal * step.parameters.underlay_sides[underlay];
      const Real height = dot(apart, normal);
      Vec3 past_edges;
      for (std::size_t axis = 0; axis < 2; ++axis) {
        const Real along = dot(apart, panel.duals[axis]);
        past_edges += Vec3(panel.halves[axis]) * (along - clamp(along, -1.0F, 1.0F));
      }
      const Real beside = dot(past_edges, past_edges);
      const Mask over_face = (beside == 0.0F) & (height > -panel.depth) & (height < range);
      const Mask over_edge = (height > 0.0F) & (beside + height * height < range * range);
      if (const Mask near = in_reach & (over_face | over_edge); any(near)) {
        visit(near, panel,
              Surface{select(over_face, height, sqrt(beside + height * height)),
                      select(over_face, normal, normalize(past_edges + normal * height))});
      }
    }
  }
}

/// How much of its gap a tip gives up in this step; m. A sheet that pushed back at once against a
/// collider would shoot the bone out from between the two.
HWY_INLINE Real yielded_gap(const StrandStep& step, simd::Slot at) {
  constexpr float recovery_speed = 0.05F;  // m/s.
  return max(
      load(step.motion[at.block].compression, at.lane) - recovery_speed * step.parameters.step,
      0.0F);
}

/// How far colliders have left the tips inside their gaps, at the end of a step; m.
HWY_INLINE Real compression_at(const StrandStep& step, simd::Slot at, const Vec3& tip) {
  Real compression = yielded_gap(step, at);
  if (const Mask pressed = lanes_of(step.motion[at.block].contact_lanes, at.lane); any(pressed)) {
    const Real gap = load(step.parameters.rows[at.block].sheet_gap, at.lane);
    for_near_panels(
        step, at, pressed, gap, [&]() HWY_ATTR { return tip; },
        [&](Mask near, const FlatPanel&, const Surface& surface) HWY_ATTR {
          compression = max(compression, select(near, gap - surface.distance, 0.0F));
        });
  }
  return compression;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
