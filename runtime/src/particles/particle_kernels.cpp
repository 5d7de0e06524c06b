// Moves particles through the flow, many at once.
#include "particles/particle_kernels.hpp"

#include "base/math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/particle_kernels.cpp"
#include <hwy/foreach_target.h>

#include "environment/flow_inl.hpp"
#include "simd/rigid_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

using WholeTag = hn::RebindToSigned<Tag>;

/// From −½ to ½ of the box.
HWY_INLINE Vec3 fractions_of(const ParticleBlock& block, std::size_t lane) {
  const Vec3 parts(hn::ConvertTo(Tag(), hn::Load(WholeTag(), &block.place[0][lane])),
                   hn::ConvertTo(Tag(), hn::Load(WholeTag(), &block.place[1][lane])),
                   hn::ConvertTo(Tag(), hn::Load(WholeTag(), &block.place[2][lane])));
  return parts * (1.0F / parts_of_box);
}

HWY_INLINE Real wrapped(Real fraction) { return fraction - round(fraction); }

HWY_INLINE void move_by(Real fraction, std::int32_t* place) {
  const auto parts = hn::NearestInt((wrapped(fraction) * parts_of_box).raw);
  hn::Store(hn::Add(hn::Load(WholeTag(), place), parts), WholeTag(), place);
}

/// With C_d = 24/Re + 0.44, the drag on a ball that slips through the flow at w is
/// (6π·η·r + 0.22π·ρ·r²·|w|)·w, or per mass (a + b·|w|)·w. Taken at the end of a step h, it leaves
/// the root of w·(1 + h·a + h·b·|w|) = w₀, so the terminal speed is exact at any step.
HWY_INLINE Vec3 accelerate(ParticleBlock& block, std::size_t lane, const Flow& flow,
                           const Vec3& position, float seconds) {
  const Real radius = load(block.radius, lane);
  const Real density = load(block.density, lane);
  const FlowSamples around = sample(flow, position, radius);
  const Real area = radius * radius;
  const Real per_bulk = seconds / (density * area);
  Vec3 slip = load(block.velocity, lane) - around.velocity;
  slip.y += (around.density - density) * area * per_bulk * world_gravity;

  const Real free_speed = length(slip);
  const Real viscous = 4.5F * around.viscosity;
  const Real inertial = 0.165F * around.density * radius;
  const Real half = 0.5F + 0.5F * viscous * per_bulk;
  const Real kept = 1.0F / (half + sqrt(half * half + inertial * per_bulk * free_speed));
  const Real speed = free_speed * kept;
  store((viscous + inertial * speed) * speed * radius * (4.0F / 3.0F * pi), block.drag, lane);
  const Vec3 velocity = around.velocity + slip * kept;
  store(velocity, block.velocity, lane);
  return velocity;
}

void settle_all(Swarm& swarm, const Flow& flow) {
  // One long step ends at the terminal speed. A vacuum has none, and there they start at rest.
  const bool resists = flow.density > 0.0F || flow.viscosity > 0.0F || flow.has_surface;
  for (const simd::Slot at : Slots{resists ? swarm.blocks.size() : 0}) {
    ParticleBlock& block = swarm.blocks[at.block];
    accelerate(block, at.lane, flow, fractions_of(block, at.lane) * Vec3(swarm.size), 1000.0F);
  }
}

void step_all(Swarm& swarm, const Flow& flow, float seconds) {
  const Vec3 size = swarm.size;
  const Vec3 per_speed = seconds / swarm.size;
  for (const simd::Slot at : Slots{swarm.blocks.size()}) {
    ParticleBlock& block = swarm.blocks[at.block];
    const Vec3 from = fractions_of(block, at.lane);
    Vec3 velocity = accelerate(block, at.lane, flow, from * size, seconds);
    if (!swarm.drifts.empty()) {
      velocity += load(swarm.drifts[at.block], at.lane);
    }
    const Vec3 travel = velocity * per_speed;
    move_by(travel.x, &block.place[0][at.lane]);
    move_by(travel.y, &block.place[1][at.lane]);
    move_by(travel.z, &block.place[2][at.lane]);
    const Vec3 to = from + travel;
    const Mask left = max(max(abs(to.x), abs(to.y)), abs(to.z)) > 0.5F;
    const Real age = max(load(block.age, at.lane), 0.0F) + seconds;
    store(select(left, -age, age), block.age, at.lane);
  }
}

void locate_all(const Swarm& swarm, float seconds, const glm::vec3& middle, glm::vec4* points) {
  const Vec3 size = swarm.size;
  const Vec3 per_speed = seconds / swarm.size;
  const Vec3 offset = middle;
  for (const simd::Slot at : Slots{swarm.blocks.size()}) {
    const ParticleBlock& block = swarm.blocks[at.block];
    Vec3 velocity = load(block.velocity, at.lane);
    if (!swarm.drifts.empty()) {
      velocity += load(swarm.drifts[at.block], at.lane);
    }
    const Vec3 then = fractions_of(block, at.lane) - velocity * per_speed;
    store_points(offset + Vec3(wrapped(then.x), wrapped(then.y), wrapped(then.z)) * size,
                 load(block.radius, at.lane), points + at.index());
  }
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(settle_all);
HWY_EXPORT(step_all);
HWY_EXPORT(locate_all);

void settle_swarm(Swarm& swarm, const Flow& flow) { HWY_DYNAMIC_DISPATCH(settle_all)(swarm, flow); }

void step_swarm(Swarm& swarm, const Flow& flow, float seconds) {
  HWY_DYNAMIC_DISPATCH(step_all)(swarm, flow, seconds);
}

void locate_swarm(const Swarm& swarm, float seconds, const glm::vec3& middle, glm::vec4* points) {
  HWY_DYNAMIC_DISPATCH(locate_all)(swarm, seconds, middle, points);
}

}  // namespace flounce
#endif
