// The broad phase: which colliders each bundle of chains can reach, in the order that they are met.
#if defined(FLOUNCE_STRANDS_BROAD_PHASE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_BROAD_PHASE_INL
#undef FLOUNCE_STRANDS_BROAD_PHASE_INL
#else
#define FLOUNCE_STRANDS_BROAD_PHASE_INL
#endif

#include "collision/segment_inl.hpp"
#include "strands/skirt_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

inline std::uint32_t lanes_that_meet(const StrandStep& step, const StrandRow& row, Index prop) {
  std::uint32_t lanes = (1U << row.lanes) - 1U;
  for (Index lane = 0; step.prop_filter.has_masks(PartKind::strand) && lane < row.lanes; ++lane) {
    const Index strand = step.layout.joints[step.layout.bundles[row.bundle].firsts[lane]].strand;
    lanes &= step.prop_filter.passes({PartKind::strand, strand}, prop) ? ~0U : ~(1U << lane);
  }
  return lanes;
}

/// Lists the colliders that a bundle's chains can reach from the heads of its first row.
inline void find_near(const StrandStep& step, Index first_row) {
  const StrandRow& row = step.layout.rows[first_row];
  std::vector<ReachedCollider>& near = step.scratch.near[row.bundle];
  const auto consider = [&](LaneCollider candidate) HWY_ATTR {
    std::uint32_t within = 0;
    for (std::size_t lane = 0; lane < row.lanes; lane += width) {
      within |= bits_of(
          is_near(step.shapes[candidate.collider], load(step.frames[first_row].position, lane),
                  load(step.parameters.reaches[row.bundle], lane)),
          lane);
    }
    if ((within & candidate.lanes) != 0) {
      near.push_back({candidate.collider, within & candidate.lanes,
                      enclosing_lanes(step, row.bundle, candidate.collider)});
    }
  };
  const auto consider_props = [&](bool bounded) HWY_ATTR {
    for (const Index prop : step.near_props) {
      if (step.shapes[prop].bounded == bounded) {
        consider({prop, lanes_that_meet(step, row, prop)});
      }
    }
  };
  // The last wins. Hair that a hand had pressed into the body would be thrown out again, whereas
  // nothing may go through the ground.
  near.clear();
  consider_props(true);
  for (const LaneCollider body : step.layout.bundles[row.bundle].bodies) {
    consider(body);
  }
  consider_props(false);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
