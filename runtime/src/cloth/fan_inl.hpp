// The triangles about each particle.
#if defined(FLOUNCE_CLOTH_FAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_FAN_INL
#undef FLOUNCE_CLOTH_FAN_INL
#else
#define FLOUNCE_CLOTH_FAN_INL
#endif

#include <bit>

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

using Corners = std::array<simd::Indices, 3>;

/// For any particles, in the lanes whose bits are set: calls `visit(corners, lanes)` with the first
/// triangle of each, then the second, and so on.
template <typename Visit>
HWY_INLINE void for_each_triangle_of(const ClothLayout& layout, const simd::Indices& particles,
                                     std::uint32_t lanes, const Visit& visit) {
  Corners corners{};
  for (std::size_t rank = 0; lanes != 0; ++rank) {
    for (std::uint32_t left = lanes; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (const auto fan = layout.particle_triangles[particles[lane]]; rank < fan.size()) {
        const glm::uvec3& triangle = layout.triangles[fan[rank]];
        corners[0][lane] = triangle.x;
        corners[1][lane] = triangle.y;
        corners[2][lane] = triangle.z;
      } else {
        lanes &= ~(1U << lane);
      }
    }
    if (lanes != 0) {
      visit(corners, lanes_of(lanes, 0));
    }
  }
}

HWY_INLINE Mat3 gather(const glm::vec4* points, const Corners& corners, const Vec3& origin) {
  return {gather(points, corners[0], 0) - origin, gather(points, corners[1], 0) - origin,
          gather(points, corners[2], 0) - origin};
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
