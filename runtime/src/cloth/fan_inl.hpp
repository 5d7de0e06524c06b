// The triangles about each particle.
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

using Corners = std::array<simd::Indices, 3>;

/// Four indices from the list of each lane's particle.
struct IndexQuad {
  std::array<simd::Indices, 4> indices;

  HWY_INLINE IndexQuad(const simd::QuadLists& lists, const simd::Indices& particles,
                       std::uint32_t rank) {
    const auto [first, fourth] = gather_fours(
        particles.data(), [&](std::size_t particle) { return &lists.quad(particle, rank).x; });
    store_indices(first.x, indices[0]);
    store_indices(first.y, indices[1]);
    store_indices(first.z, indices[2]);
    store_indices(fourth, indices[3]);
  }
};

/// For any particles, in the lanes whose bits are set: calls `visit(corners, lanes)` with the first
/// triangle of each, then the second, and so on. The particle is its first corner.
template <typename Visit>
HWY_INLINE void for_each_triangle_of(const ClothLayout& layout, const simd::Indices& particles,
                                     std::uint32_t lanes, const Visit& visit) {
  for (std::uint32_t rank = 0;; ++rank) {
    const IndexQuad rims(layout.rims, particles, rank);
    for (std::size_t end = 0; end < rims.indices.size(); end += 2) {
      const Mask present = lanes_of(lanes, 0) & differ(rims.indices[end], particles);
      if (!any(present)) {
        return;
      }
      visit(Corners{particles, rims.indices[end], rims.indices[end + 1]}, present);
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
