// The four-sided piece of a sheet between two linked bones.
#if defined(FLOUNCE_STRANDS_PANEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_PANEL_INL
#undef FLOUNCE_STRANDS_PANEL_INL
#else
#define FLOUNCE_STRANDS_PANEL_INL
#endif

#include "collision/segment_inl.hpp"
#include "strands/strand_parameters.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

HWY_INLINE Line gather(const BoneTable& table, const simd::Indices& slots, std::size_t lane) {
  return {gather(table.heads.data(), slots, lane), gather(table.tips.data(), slots, lane)};
}

/// Each bone runs from head to tip.
struct Panel {
  Line own;
  Line other;

  /// From one bone to the other, at `t` from 0 at their heads to 1 at their link.
  [[nodiscard]] HWY_INLINE Line across(Real t) const { return {own.at(t), other.at(t)}; }
  [[nodiscard]] HWY_INLINE Line middle() const {
    return {(own.from + other.from) * 0.5F, (own.to + other.to) * 0.5F};
  }
  [[nodiscard]] HWY_INLINE Vec3 centre() const { return middle().at(0.5F); }
  /// Not of unit length.
  [[nodiscard]] HWY_INLINE Vec3 normal() const {
    return cross(other.to - own.from, other.from - own.to);
  }
};

/// Whether a capsule's axis goes through it: the ends lie on either side, and all four edges pass
/// the axis the same way round.
HWY_INLINE Mask is_pierced(const Panel& panel, const PosedShape& capsule) {
  const Vec3 axis = capsule.axes[1];
  const Vec3 normal = panel.normal();
  const Real slope = dot(normal, axis);
  const Real height = dot(normal, panel.centre() - capsule.position);
  const auto passes = [&](const Vec3& from, const Vec3& to) HWY_ATTR {
    return dot(cross(from - capsule.position, to - from), axis) * slope > 0.0F;
  };
  return (abs(height) < abs(slope) * capsule.geometry.half_height) &
         passes(panel.own.from, panel.own.to) & passes(panel.own.to, panel.other.to) &
         passes(panel.other.to, panel.other.from) & passes(panel.other.from, panel.own.from);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
