// Keeps a vector of swinging bones, and the sheets between them, out of colliders.
#if defined(FLOUNCE_STRANDS_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_CONTACTS_INL
#undef FLOUNCE_STRANDS_CONTACTS_INL
#else
#define FLOUNCE_STRANDS_CONTACTS_INL
#endif

#include "collision/response_inl.hpp"
#include "strands/panel_inl.hpp"
#include "strands/skirt_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

class StrandContacts {
 public:
  HWY_INLINE StrandContacts(const StrandStep& step, simd::Slot at, const RowWork& work)
      : step_(step),
        at_(at),
        row_(step.parameters.rows[at.block]),
        head_(load(step.after.frames[at.block].position, at.lane)),
        direction_(load(work.direction, at.lane)),
        length_(load(work.length, at.lane)) {}

  /// Gives the directions once each near collider has had its turn.
  HWY_INLINE Vec3 resolve() {
    const Bundle& bundle = step_.layout.bundles[step_.layout.rows[at_.block].bundle];
    for (const auto [underlay, lanes] : bundle.underlays) {
      keep_over(underlay, (length_ > 0.0F) & lanes_of(lanes, at_.lane));
    }
    const Line before = line_before();
    const Vec3 half_before = (before.to - before.from) * 0.5F;
    const auto swept_bone = [&]() HWY_ATTR {
      const Vec3 half = direction_ * (length_ * 0.5F);
      return SweptSegment{head_ + half, half, head_ + half - (before.from + half_before),
                          load(row_.margin, at_.lane) + length(half - half_before)};
    };
    SweptSegment bone = swept_bone();
    const Mask swings = length_ > 0.0F;
    for (const auto [collider, lanes] : step_.scratch.near[step_.layout.rows[at_.block].bundle]) {
      const Mask near = is_near(step_.shapes[collider], bone) & swings & lanes_of(lanes, at_.lane);
      if (any(near)) {
        collide(collider, near);
        bone = swept_bone();
      }
    }
    return direction_;
  }

 private:
  [[nodiscard]] HWY_INLINE Vec3 point_at(Real t) const {
    return head_ + direction_ * (length_ * t);
  }
  [[nodiscard]] HWY_INLINE Vec3 tip() const { return head_ + direction_ * length_; }
  [[nodiscard]] HWY_INLINE Line line_before() const {
    return {load(step_.before.frames[at_.block].position, at_.lane),
            load(step_.before.motion[at_.block].tip, at_.lane)};
  }

  [[nodiscard]] HWY_INLINE Line line_at_rest() const {
    return {load(row_.rest_head, at_.lane), load(row_.rest_tip, at_.lane)};
  }
  [[nodiscard]] bool is_body(Index collider) const {
    return collider < step_.parameters.rest_bodies.size();
  }

  /// A limb that has crossed a sheet is not remembered, or it would drag the sheet along.
  [[nodiscard]] bool is_body_limb(Index collider) const {
    return is_body(collider) && is_limb(step_.shapes[collider].geometry);
  }

  /// The radius, less any overlap that `rest` is allowed.
  [[nodiscard]] HWY_INLINE Real clearance(Index collider, const Line& rest) const {
    const std::vector<PosedShape>& bodies = step_.parameters.rest_bodies;
    const Real radius = load(row_.radius, at_.lane);
    if (!is_body(collider) ||
        !step_.parameters.may_overlap_at_rest[at_.block * bodies.size() + collider]) {
      return radius;
    }
    const Real gap = closest_approach(bodies[collider], rest).surface.distance;
    return select(lanes_of(row_.lenient_lanes, at_.lane), rest_clearance(radius, gap, 0.0F),
                  radius);
  }

  /// A panel's edges are round, so that each push is along a distance field and adds no energy.
  void keep_over(Index underlay, Mask lanes) {
    const Real gap = load(row_.sheet_gap, at_.lane);
    for (const FlatPanel& panel : step_.scratch.underlays[underlay]) {
      const Vec3 apart = tip() - panel.centre;
      const Vec3 normal = panel.normal * step_.parameters.underlay_sides[underlay];
      const Real height = dot(apart, normal);
      Vec3 past_edges;
      for (std::size_t axis = 0; axis < 2; ++axis) {
        const Real along = dot(apart, panel.duals[axis]);
        past_edges += Vec3(panel.halves[axis]) * (along - clamp(along, -1.0F, 1.0F));
      }
      const Real beside = dot(past_edges, past_edges);
      const Mask over_face = (beside == 0.0F) & (height > -panel.depth) & (height < gap);
      const Mask over_edge = (height > 0.0F) & (beside + height * height < gap * gap);
      if (const Mask hit = lanes & (over_face | over_edge); any(hit)) {
        const Real distance = select(over_face, height, sqrt(beside + height * height));
        swing_along(hit, 1.0F, select(over_face, normal, normalize(past_edges + normal * height)),
                    gap - distance);
      }
    }
  }

  HWY_INLINE void collide(Index collider, Mask near) {
    const Mask whole = near & lanes_of(row_.whole_lanes, at_.lane);
    if (const Mask tips = near & !whole; any(tips)) {
      if (is_body(collider)) {
        collide_tip_as_vrm(collider, tips);
      } else {
        collide_tip(collider, tips);
      }
    }
    if (!any(whole)) {
      return;
    }
    if (!step_.shapes[collider].bounded) {
      collide_tip(collider, whole);  // Such a shape touches a line at an end first.
      return;
    }
    Mask swept = whole;
    if (const StrandRow& plan = step_.layout.rows[at_.block]; plan.has_links) {
      one_sided_ = encloses(step_, at_, collider);
      for (const simd::Indices& others : plan.linked) {
        const Mask linked = whole & points_elsewhere(others, at_);
        swept = is_body_limb(collider) ? swept & !linked : swept;
        collide_panel(collider, linked, others);
      }
    }
    collide_bone(collider, whole, swept);
    one_sided_ = lanes_of(0, 0);
  }

  /// VRM moves the tip straight out and restores the length, which leaves some of the overlap.
  HWY_INLINE void collide_tip_as_vrm(Index collider, Mask lanes) {
    const Vec3 rest = load(row_.rest_tip, at_.lane);
    const Surface surface = nearest_surface(step_.shapes[collider], tip());
    const Real depth = clearance(collider, {rest, rest}) - surface.distance;
    if (const Mask hit = lanes & (depth > 0.0F); any(hit)) {
      direction_ =
          select(hit, normalize(direction_ * length_ + surface.normal * depth), direction_);
      touch(collider, hit, {1.0F, surface}, depth);
    }
  }

  void collide_tip(Index collider, Mask lanes, float fraction = 1.0F) {
    const Vec3 rest = load(row_.rest_tip, at_.lane);
    const Approach approach{1.0F, nearest_surface(step_.shapes[collider], tip())};
    const Real gap = min(clearance(collider, {rest, rest}), load(row_.radius, at_.lane) * fraction);
    push(collider, lanes, approach, gap - approach.surface.distance);
  }

  HWY_INLINE void collide_bone(Index collider, Mask lanes, Mask swept) {
    const MovingShape& shape = step_.shapes[collider];
    const Real radius = load(row_.radius, at_.lane);
    const Approach approach = swept_approach(shape, line_before(), {head_, tip()}, radius, swept);
    const Mask hit = lanes & (approach.surface.distance < radius);
    if (!any(hit)) {
      return;
    }
    // No swing can free a head that is inside, so there the bone only stays as far out as that.
    const Real head_gap = nearest_surface(shape, head_).distance;
    const Real gap = min(clearance(collider, line_at_rest()), head_gap);
    push(collider, hit, approach, gap - approach.surface.distance);
    // The tip still comes out; to within a hundredth, which spares a head that only rests there.
    constexpr float nearly = 0.99F;
    if (const Mask sunk = hit & (gap < radius * nearly); any(sunk)) {
      collide_tip(collider, sunk, nearly);
    }
  }

  /// A panel collides along its link, and along the line across it that comes nearest. One that a
  /// limb has got through lets it go, so that it cannot be hooked.
  void collide_panel(Index collider, Mask lanes, const simd::Indices& others) {
    const MovingShape& shape = step_.shapes[collider];
    const Panel rest{line_at_rest(), gather(step_.parameters.rest_bones, others, at_.lane)};
    const Panel before{line_before(), gather(step_.scratch.bones_before, others, at_.lane)};
    const Panel now{{head_, tip()}, gather(step_.scratch.bones, others, at_.lane)};
    const Real radius = load(row_.radius, at_.lane);
    Mask swept = lanes;
    if (is_body_limb(collider)) {
      swept = lanes_of(0, 0);
      lanes = lanes & !is_pierced(now, shape);
    }
    // Both bones find the same contact, and each moves by its part of the least-squares fix:
    // (1 − t) / ((1 − t)² + t²) of the depth, for a contact t of the way to the other.
    const auto collide_across = [&](Real down, Real most) HWY_ATTR {
      const Line line{point_at(down), now.other.at(down)};
      const auto [t, surface] = swept_approach(shape, before.across(down), line, radius, swept);
      if (const Mask hit = lanes & (surface.distance < most); any(hit)) {
        const Real gap = clearance(collider, rest.across(down));
        const Real depth = min(gap, most) - surface.distance;
        // Between few bones a panel is a chord, which may pass near a body's core even at rest. The
        // way out from there says nothing of which side it belongs on.
        const Mask is_shallow = gap > -0.3F * shape.geometry.least_radius();
        push(collider, hit & is_shallow, {down, surface},
             depth * (1.0F - t) / (1.0F - 2.0F * t * (1.0F - t)));
      }
    };
    collide_across(1.0F, radius);
    const Approach nearest = closest_approach(shape, now.middle());
    lanes = lanes & (nearest.t < 1.0F) & (nearest.t > 0.0F);
    if (any(lanes)) {
      // Here it has no thickness, or the nearest line would wander on a limb that it lies along.
      const Real top_gap = closest_approach(shape, now.across(0.0F)).surface.distance;
      collide_across(nearest.t, min(0.0F, top_gap));
    }
  }

  HWY_INLINE void push(Index collider, Mask lanes, const Approach& approach, Real depth) {
    if (any(one_sided_)) {
      const SkirtWork& skirt = step_.scratch.skirts[at_.block];
      const Vec3 sideways = cross(load(skirt.down, at_.lane), load(skirt.out, at_.lane));
      const Mask inward = dot(approach.surface.normal, cross(sideways, direction_)) < 0.0F;
      lanes = lanes & !(one_sided_ & inward);
    }
    if (const Mask hit = lanes & (depth > 0.0F); any(hit)) {
      swing_along(hit, approach.t, approach.surface.normal, depth);
      touch(collider, hit, approach, depth);
    }
  }

  /// Swings the bone until its point at `t` has gone `depth` along the normal. For an angle θ the
  /// point gains arm·(s·θ + c·θ²/2), where s and −c are the normal's parts across and along the
  /// bone.
  HWY_INLINE void swing_along(Mask hit, Real t, const Vec3& normal, Real depth) {
    const Real along = dot(normal, direction_);
    // A bone that meets a surface head on needs some way to fall.
    const Vec3 nudge = cross(direction_, glm::vec3(3e-6F, 1e-6F, 2e-6F));
    const Vec3 across = normal - direction_ * along + nudge;
    const Real s_squared = dot(across, across) + 1e-24F;
    const Real s = sqrt(s_squared);
    const Real gain = depth / (length_ * max(t, 0.01F));
    const Real root = sqrt(s_squared + 2.0F * max(-along, 0.0F) * gain);
    // θ/s, and no further than to the normal, or by 45°.
    const Real turn = min(2.0F * gain / (s_squared + s * root), 1.0F / max(along, s));
    direction_ = select(hit, normalize(direction_ + across * turn), direction_);
  }

  HWY_INLINE void touch(Index collider, Mask hit, const Approach& approach, Real depth) {
    RowMotion& motion = step_.after.motion[at_.block];
    const std::size_t lane = at_.lane;
    motion.contact_lanes |= bits_of(hit, lane);
    store(select(hit, approach.surface.normal, load(motion.contact_normal, lane)),
          motion.contact_normal, lane);
    store(select(hit, approach.t, load(motion.contact_t, lane)), motion.contact_t, lane);
    store(select(hit, static_cast<float>(collider), load(motion.contact_collider, lane)),
          motion.contact_collider, lane);
    if (row_.has_friction) {
      rub(step_.shapes[collider], hit, approach, depth);
    }
  }

  /// Swings the bone back by what friction takes from the step's slip.
  void rub(const MovingShape& shape, Mask hit, const Approach& approach, Real depth) {
    const Vec3 point = point_at(approach.t);
    const Vec3& normal = approach.surface.normal;
    const Vec3 move = point - line_before().at(approach.t) - move_at(shape, point);
    const Vec3 held = friction_correction(move, normal, load(row_.friction, at_.lane) * depth);
    const Vec3 arm = direction_ * (length_ * max(approach.t, 0.1F));
    direction_ = select(hit, normalize(arm - held), direction_);
  }

  const StrandStep& step_;
  simd::Slot at_;
  const RowParameters& row_;
  Vec3 head_;
  Vec3 direction_;
  Real length_;
  Mask one_sided_ = lanes_of(0, 0);  ///< The lanes that the present collider may push only outward.
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
