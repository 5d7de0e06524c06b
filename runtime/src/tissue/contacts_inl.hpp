// Soft joints against colliders.
#if defined(FLOUNCE_TISSUE_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_TISSUE_CONTACTS_INL
#undef FLOUNCE_TISSUE_CONTACTS_INL
#else
#define FLOUNCE_TISSUE_CONTACTS_INL
#endif

#include <algorithm>

#include "collision/distance_inl.hpp"
#include "collision/response_inl.hpp"
#include "tissue/surplus_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A joint's collider. It hangs from the skin, so a growing radius does not lift the skin.
struct Ball {
  Vec3 centre;
  Real radius;
  Real sunk;  ///< From the joint down to the centre.
};

HWY_INLINE Ball ball_of(const TissueState& state, Slot at) {
  const JointTargets& target = state.targets[at.block];
  const Real radius = live_length(state, parameter::radius, at);
  const Real sunk = radius + live_length(state, parameter::depth, at);
  return {load(target.position, at.lane) + load(state.motion[at.block].offset, at.lane) -
              load(target.normal, at.lane) * sunk,
          radius, sunk};
}

inline BoundingSphere bounds_of_balls(const TissueState& state) {
  Vec3 low = glm::vec3(std::numeric_limits<float>::max());
  Vec3 high = glm::vec3(std::numeric_limits<float>::lowest());
  Real radius;
  for (const Slot at : Slots{state.targets.size()}) {
    const Ball ball = ball_of(state, at);
    low = min(low, ball.centre);
    high = max(high, ball.centre);
    radius = max(radius, ball.radius);
  }
  return BoundingSphere::of(low, high, max_of(radius));
}

/// One collider against one tissue's joints, for one step.
class ContactPair {
 public:
  ContactPair(TissueState& state, const TissueColliders& colliders, Index index, float seconds)
      : state_(state),
        collider_(colliders.now[index]),
        shape_(collider_),
        allows_overlap_(state.layout->allows_rest_overlap && index < colliders.at_rest.size()),
        rest_shape_(allows_overlap_ ? colliders.at_rest[index] : collider_),
        is_carrier_(index < state.layout->carriers.size() && state.layout->carriers[index]),
        index_(index),
        seconds_(seconds) {}

  /// Moves the joints out and adds to `pushed`. Gives the impulse that drove them inward; N·s.
  float resolve(Impulse& pushed) {
    // A body only moves in the next step, so allow for what it has been given already. Each joint
    // then meets its own share of the body, or together they would throw a light one away. A push
    // off centre also turns it, which makes it up to about three times lighter.
    float inverse_mass = 0.0F;
    if (gives_way()) {
      shape_.position += pushed.linear * (collider_.inverse_mass * seconds_);
      inverse_mass = 3.0F * collider_.inverse_mass * static_cast<float>(count_touching());
    }
    simd::Vectors linear;
    simd::Vectors angular;
    simd::Floats inward{};
    bool touched = false;
    for (const Slot at : Slots{state_.targets.size()}) {
      const Ball ball = ball_of(state_, at);
      const Surface overlap = overlap_of(ball, at);
      if (!any(overlap.distance > 0.0F)) {
        continue;
      }
      touched = true;
      const Vec3 arm = ball.centre - overlap.normal * ball.radius - shape_.position;
      const Vec3 impulse = push_out(overlap, arm, inverse_mass, at);
      accumulate(-impulse, linear, at.lane);
      accumulate(cross(impulse, arm), angular, at.lane);
      accumulate(max(-dot(impulse, load(state_.targets[at.block].normal, at.lane)), 0.0F), inward,
                 at.lane);
    }
    if (!touched) {
      return 0.0F;
    }
    if (!is_carrier_) {
      pushed.linear += sum_of(linear);
      pushed.angular += sum_of(angular);
    }
    if (gives_way()) {
      pushed.linear += bottom_out(pushed.linear);
    }
    return sum_of(inward);
  }

 private:
  [[nodiscard]] bool gives_way() const { return collider_.inverse_mass > 0.0F && !is_carrier_; }

  /// Flesh at its distance limit is rigid. Gives the impulse that stops the body there, as a
  /// speculative contact with the ball that it would meet first; N·s.
  [[nodiscard]] glm::vec3 bottom_out(const glm::vec3& given) const {
    constexpr float baumgarte = 0.2F;
    const Vec3 velocity = collider_.linear_velocity + given * collider_.inverse_mass;
    const PosedShape shape(collider_);
    Real fastest;
    simd::Vectors way;
    for (const Slot at : Slots{state_.targets.size()}) {
      const JointTargets& target = state_.targets[at.block];
      const Ball ball = ball_of(state_, at);
      const Vec3 outward = load(target.normal, at.lane);
      const Surface surface = nearest_surface(
          shape, load(target.position, at.lane) -
                     outward * (ball.sunk + live_length(state_, parameter::limit, at)));
      const Real gap = surface.distance - ball.radius;
      const Real closing =
          dot(velocity - load(state_.motion[at.block].target_velocity, at.lane), surface.normal);
      const Mask pressed = (load(state_.work[at.block].contact_impulse, at.lane) > 0.0F) &
                           (dot(surface.normal, outward) < 0.0F);
      const Real excess =
          select(pressed, closing - max(gap, gap * baumgarte) * (1.0F / seconds_), 0.0F);
      fastest = max(fastest, excess);
      accumulate(surface.normal * -max(excess, 0.0F), way, at.lane);
    }
    return direction_or(sum_of(way), {}) * (max_of(fastest) / collider_.inverse_mass);
  }

  /// How far each ball must move, or 0, and which way.
  [[nodiscard]] HWY_INLINE Surface overlap_of(const Ball& ball, Slot at) const {
    const Surface surface = nearest_surface(shape_, ball.centre);
    Real depth = ball.radius - surface.distance;
    if (allows_overlap_ && any(depth > 0.0F)) {
      const JointTargets& rest = state_.rest_targets[at.block];
      const Vec3 centre = load(rest.position, at.lane) - load(rest.normal, at.lane) * ball.sunk;
      const Surface at_rest = nearest_surface(rest_shape_, centre);
      // A collider that fills the flesh stands for it, and would stop every dent.
      const Mask fills = (at_rest.distance < ball.radius) &
                         (dot(at_rest.normal, load(rest.normal, at.lane)) > 0.0F);
      depth = select(fills, 0.0F, rest_clearance(ball.radius, at_rest.distance) - surface.distance);
    }
    depth = max(depth, 0.0F) * load(state_.layout->joints[at.block].present, at.lane);
    if (!any(depth > 0.0F)) {
      return {depth, surface.normal};
    }
    if (gives_way()) {
      // The body answers a step late, and would bounce for ever unless met where it will be then.
      const Vec3 closing =
          Vec3(collider_.linear_velocity) - load(state_.motion[at.block].target_velocity, at.lane);
      depth = clamp(depth + dot(closing, surface.normal) * seconds_, 0.0F, 2.0F * depth);
    }
    const Surface overlap = steer_inward({depth, surface.normal}, ball, at);
    return {min(overlap.distance, room_along(overlap.normal, at)), overlap.normal};
  }

  /// How far a joint may be pushed in one step: to its distance limit, and a little more. One that
  /// is thrown far past the limit and drawn back lands elsewhere each time, and trembles.
  [[nodiscard]] HWY_INLINE Real room_along(const Vec3& way, Slot at) const {
    constexpr float overshoot = 1.1F;
    const Vec3 offset = load(state_.motion[at.block].offset, at.lane);
    const Real reach = live_length(state_, parameter::limit, at) * overshoot;
    const Real along = dot(offset, way);
    return max(sqrt(max(along * along + reach * reach - dot(offset, offset), 0.0F)) - along, 0.0F);
  }

  /// Skin is one sheet, but balls can part and let a thin or pointed collider through. So the
  /// sharper the collider, the more its push is turned to go straight into the flesh.
  [[nodiscard]] HWY_INLINE Surface steer_inward(const Surface& overlap, const Ball& ball,
                                                Slot at) const {
    const Geometry& geometry = shape_.geometry;
    if (geometry.type == ShapeType::plane || geometry.inside) {
      return overlap;
    }
    // A round one is fully sharp at a ball's own radius, and blunt at five times that.
    constexpr float sharpness_of_edges = 0.8F;
    const Real sharpness =
        is_round(geometry)
            ? clamp(1.25F - 0.25F * geometry.least_radius() / max(ball.radius, 1e-9F), 0.0F, 1.0F)
            : sharpness_of_edges;
    const Vec3 inward = load(state_.targets[at.block].normal, at.lane) * -1.0F;
    // A push from the side, within 15° of the skin's plane, is turned less.
    const Real turn = sharpness * clamp(4.0F * dot(overlap.normal, inward), 0.0F, 1.0F);
    const Vec3 way = normalize(overlap.normal + (inward - overlap.normal) * turn);
    return {overlap.distance, way};
  }

  [[nodiscard]] std::size_t count_touching() const {
    std::size_t touching = 0;
    for (const Slot at : Slots{state_.targets.size()}) {
      touching += count(overlap_of(ball_of(state_, at), at).distance > 0.0F);
    }
    return touching;
  }

  /// Moves the joints out, with friction. Gives the impulse on each; N·s.
  HWY_INLINE Vec3 push_out(const Surface& overlap, const Vec3& arm, float inverse_mass, Slot at) {
    JointMotion& motion = state_.motion[at.block];
    JointWork& work = state_.work[at.block];
    const auto& [depth, normal] = overlap;
    const Vec3 offset = load(motion.offset, at.lane);
    const Vec3 surface_velocity =
        Vec3(collider_.linear_velocity) + cross(collider_.angular_velocity, arm);
    const Vec3 passing = load(motion.target_velocity, at.lane) - surface_velocity;
    const Vec3 travel = offset - load(work.start, at.lane) + passing * seconds_;
    const Vec3 grip =
        friction_correction(travel, normal, live(state_, parameter::friction, at) * depth);

    const Real inertia = load(work.inertia, at.lane);
    const Vec3 move = (normal * depth - grip) * (1.0F / (1.0F + inertia * inverse_mass));
    const Vec3 impulse = move * (inertia * (1.0F / seconds_));
    store(offset + move, motion.offset, at.lane);
    const Real push = dot(impulse, normal);
    add_surplus(state_, at, push * dot(normal, load(motion.velocity, at.lane) + passing));
    record(overlap, push, at);
    return impulse;
  }

  HWY_INLINE void record(const Surface& overlap, Real impulse, Slot at) {
    JointWork& work = state_.work[at.block];
    const Real index = static_cast<float>(index_);
    const Real before = load(work.contact_impulse, at.lane);
    const Real other = load(work.contact_collider, at.lane);
    const Real total = impulse + select(abs(other - index) < 0.5F, before, 0.0F);
    const Mask harder = total > before;
    store(max(total, before), work.contact_impulse, at.lane);
    store(select(harder, index, other), work.contact_collider, at.lane);
    store(select(harder, overlap.distance, load(work.contact_depth, at.lane)), work.contact_depth,
          at.lane);
    store(select(harder, overlap.normal, load(work.contact_normal, at.lane)), work.contact_normal,
          at.lane);
  }

  TissueState& state_;
  const Collider& collider_;
  PosedShape shape_;
  bool allows_overlap_;
  PosedShape rest_shape_;
  bool is_carrier_;
  Index index_;
  float seconds_;
};

/// Gives the force with which the colliders drive the joints inward; N.
inline float collide(TissueState& state, const TissueColliders& colliders, float seconds,
                     std::span<Impulse> impulses) {
  if (colliders.indices.empty()) {
    return 0.0F;
  }
  const BoundingSphere bounds = bounds_of_balls(state);
  float inward = 0.0F;
  for (const Index index : colliders.indices) {
    if (bounds.may_touch(colliders.now[index])) {
      inward += ContactPair(state, colliders, index, seconds).resolve(impulses[index]);
    }
  }
  return inward / seconds;
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
