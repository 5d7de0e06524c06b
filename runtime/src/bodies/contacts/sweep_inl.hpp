// The sweep of the broad phase among dynamic bodies: each box against a vector of those that
// follow.
#if defined(FLOUNCE_BODIES_CONTACTS_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_CONTACTS_SWEEP_INL
#undef FLOUNCE_BODIES_CONTACTS_SWEEP_INL
#else
#define FLOUNCE_BODIES_CONTACTS_SWEEP_INL
#endif

#include "bodies/contacts/sweep_and_prune.hpp"
#include "simd/records_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

HWY_NOINLINE inline void find_dynamic_pairs(SweepAndPrune& boxes,
                                            std::span<const BoundingBox> paths,
                                            ContactCache& cache) {
  boxes.update(paths);
  const std::span<const SweptAabb> sorted = boxes.sorted();
  for (std::size_t first = 0; first < sorted.size(); ++first) {
    const SweptAabb& own = sorted[first];
    for (std::size_t next = (first + 1) / width * width;
         next < sorted.size() && sorted[next].low.x <= own.high.x; next += width) {
      const auto [block, lane] = simd::slot_of(next);
      const AabbBlock& others = boxes.blocks()[block];
      const Vec3 gaps =
          max(load(others.low, lane) - own.high, Vec3(own.low) - load(others.high, lane));
      const Mask overlap = lanes_of(boxes.candidates(own.filter, block), lane) &
                           (max(gaps.x, max(gaps.y, gaps.z)) < 0.0F);
      for_each_lane(overlap, [&](std::size_t offset) {
        if (next + offset > first) {
          cache.add_dynamic_pair(own.collider, sorted[next + offset].collider);
        }
      });
    }
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
