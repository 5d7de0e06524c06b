// Keeps a skirt outside the legs, and the right way out. Contacts alone cannot: a bone never pulls
// the one above it, and a contact does not know which side a leg belongs on. So each bone is lifted
// until the rest of its chain could pass straight over every leg below it, as taut cloth does. That
// depends on the pose alone, so nothing stays caught.
#if defined(FLOUNCE_STRANDS_SKIRT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_SKIRT_INL
#undef FLOUNCE_STRANDS_SKIRT_INL
#else
#define FLOUNCE_STRANDS_SKIRT_INL
#endif

#include "simd/rigid_inl.hpp"
#include "strands/strand_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

// From a bone's direction at rest; rad.
inline constexpr float lowest_elevation = -1.3F;
inline constexpr float highest_elevation = 2.0F;
inline constexpr float widest_yaw_sine = 0.75F;

/// The elevation of the tangent from each head to a ball. It falls away to either side of the
/// panels that a bone holds up, as a tent does. It takes no account of the bone's own yaw, which
/// would feed back, and keep a held skirt stirring.
HWY_INLINE Real elevation_over(const SkirtRow& row, std::size_t lane, const Mat3& axes,
                               const Vec3& apart, float radius) {
  constexpr float tent_slope = 2.0F;
  constexpr float steepest_sine = 0.8F;
  const Vec3 seen = apart * axes;  // Down, out and sideways.
  const Real per_distance = 1.0F / max(length(apart), 1e-9F);
  const Real held = load(row.half_gap, lane) + load(row.half_fan, lane) * max(seen.y, 0.0F);
  const Real beside = max(abs(seen.z) - held, 0.0F) * per_distance;
  const Real bearing = atan2(seen.y, seen.x);
  const Real sine = clamp(radius * per_distance, -1.0F, steepest_sine);
  return select(bearing < highest_elevation + 0.4F, bearing + sine - tent_slope * beside,
                lowest_elevation);
}

/// Works out a row's axes and least elevations, once its heads are final.
HWY_NOINLINE inline void survey_skirt(const StrandStep& step, simd::Slot at, const RowWork& work) {
  constexpr float fastest_lift = 25.0F;  // rad/s.
  const Index bundle = step.layout.rows[at.block].bundle;
  const RowParameters& bones = step.parameters.rows[at.block];
  const SkirtRow& row = step.parameters.skirt_rows[at.block];
  SkirtWork& skirt = step.scratch.skirts[at.block];
  const Mat3 above = load(step.frames[step.layout.root_row_of(bundle)].linear, at.lane);
  const Vec3 down = normalize(above * load(row.down, at.lane));
  const Vec3 sideways = normalize(cross(down, above * load(row.out, at.lane)));
  const Mat3 axes(down, cross(sideways, down), sideways);
  const Vec3 head = load(step.frames[at.block].position, at.lane);
  const Vec3 direction = load(work.direction, at.lane) * axes;
  const Vec3 rest_head = load(bones.rest_head, at.lane);
  const Vec3 rest_bone = load(bones.rest_tip, at.lane) - rest_head;

  Real least = lowest_elevation;
  skirt.lanes = 0;
  for (const auto [sheet, lanes] : step.layout.bundles[bundle].sheets) {
    for (const LimbBall& ball : step.parameters.skirts[sheet].enclosed()) {
      skirt.lanes |= lanes & row.lanes & bones.whole_lanes;
      const Mask below =
          lanes_of(lanes, at.lane) & (dot(Vec3(ball.rest) - rest_head, rest_bone) > 0.0F);
      if (any(below)) {
        const MovingShape& limb = step.shapes[ball.body];
        const Vec3 apart = Vec3(limb.position + limb.axes[1] * ball.height) - head;
        const Real over = elevation_over(row, at.lane, axes, apart, ball.radius);
        least = select(below, max(least, over), least);
      }
    }
  }
  const Real soonest = atan2(direction.y, direction.x) + fastest_lift * step.parameters.step;
  store(load(work.direction, at.lane), skirt.free_direction, at.lane);
  store(axes.x, skirt.down, at.lane);
  store(axes.y, skirt.out, at.lane);
  store(min(least, min(soonest, highest_elevation)), skirt.least_elevation, at.lane);
}

HWY_INLINE void limit_skirt(const StrandStep& step, simd::Slot at, RowWork& work) {
  if (step.scratch.skirts[at.block].lanes == 0) {
    return;
  }
  const SkirtWork& skirt = step.scratch.skirts[at.block];
  const std::size_t lane = at.lane;
  const Vec3 down = load(skirt.down, lane);
  const Vec3 out = load(skirt.out, lane);
  const Mat3 axes(down, out, cross(down, out));
  const Vec3 direction = load(work.direction, lane);
  const Vec3 seen = direction * axes;
  const Real free_elevation = atan2(seen.y, seen.x);
  const Real elevation =
      clamp(free_elevation, load(skirt.least_elevation, lane), highest_elevation);
  const Real yaw = clamp(seen.z, -widest_yaw_sine, widest_yaw_sine);
  const Mask is_held =
      lanes_of(skirt.lanes, lane) & ((elevation != free_elevation) | (yaw != seen.z));
  if (any(is_held)) {
    const Real level = sqrt(1.0F - yaw * yaw);
    store(select(is_held, axes * Vec3(cos(elevation) * level, sin(elevation) * level, yaw),
                 direction),
          work.direction, lane);
  }
}

/// The lanes whose sheet encloses the body.
HWY_INLINE std::uint32_t enclosing_lanes(const StrandStep& step, Index bundle, Index body) {
  std::uint32_t enclosing = 0;
  for (const auto [sheet, lanes] : step.layout.bundles[bundle].sheets) {
    for (const LimbBall& ball : step.parameters.skirts[sheet].enclosed()) {
      enclosing |= ball.body == body ? lanes : 0U;
    }
  }
  return enclosing;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
