// The triangles about each particle, for normals and for drag.
#if defined(FLOUNCE_CLOTH_FAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_FAN_INL
#undef FLOUNCE_CLOTH_FAN_INL
#else
#define FLOUNCE_CLOTH_FAN_INL
#endif

#include "cloth/cloth_layout.hpp"
#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Calls `visit` with twice the area of each triangle, along its normal. It is zero for a lane that
/// has no more.
template <typename Visit>
HWY_INLINE void for_each_triangle(const ClothLayout& layout, const glm::vec4* points, simd::Slot at,
                                  const Visit& visit) {
  const std::span<const FanStep> fan = layout.fans[at.block];
  if (fan.empty()) {
    return;
  }
  const Vec3 middle = load_points(points + at.index()).first;
  Vec3 spoke = gather(points, fan.front().next, at.lane) - middle;
  for (const FanStep& step : fan.subspan(1)) {
    const Vec3 next = gather(points, step.next, at.lane) - middle;
    visit(cross(spoke, next) * load(step.sign, at.lane));
    spoke = next;
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
