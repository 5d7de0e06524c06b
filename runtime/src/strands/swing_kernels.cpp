// Writes the strands' swings into a pose, compiled once for each of Highway's targets.
#include "strands/strand_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strands/swing_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/quaternion_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

void swing_all(const StrandLayout& layout, const StrandInstant& from, std::span<const RowAhead> to,
               float t, std::span<const simd::Floats> weights, std::span<Transform> locals) {
  std::array<glm::vec4, width> turned{};
  for (std::size_t index = 0; index < layout.rows.size(); ++index) {
    const StrandRow& row = layout.rows[index];
    for (std::size_t lane = 0; lane < row.lanes; lane += width) {
      Quat swung = load(from.motion[index].swing, lane);
      if (t > 0.0F) {
        swung = blend(swung, load(to[index].swing, lane), t);
      }
      const Real weight = load(weights[index], lane);
      if (any((weight < 1.0F) & lanes_of((1U << row.lanes) - 1U, lane))) {
        swung = select(weight < 1.0F, blend(Quat(), swung, weight), swung);
      }
      const Quat rotation = swung * gather_rotations(locals, row.bones, lane);
      store_points(rotation.axis, rotation.w, turned.data());
      for (std::size_t own = 0; own < std::min(width, row.lanes - lane); ++own) {
        const glm::vec4& parts = turned[own];
        locals[row.bones[lane + own]].rotation = {parts.w, parts.x, parts.y, parts.z};
      }
    }
  }
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(swing_all);

void swing_bones(const StrandLayout& layout, const StrandInstant& from,
                 std::span<const RowAhead> to, float t, std::span<const simd::Floats> weights,
                 std::span<Transform> locals) {
  HWY_DYNAMIC_DISPATCH(swing_all)(layout, from, to, t, weights, locals);
}

}  // namespace flounce
#endif
