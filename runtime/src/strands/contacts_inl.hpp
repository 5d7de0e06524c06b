// Keeps a vector of swinging bones, and the links between them, out of colliders.
#if defined(FLOUNCE_STRANDS_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_CONTACTS_INL
#undef FLOUNCE_STRANDS_CONTACTS_INL
#else
#define FLOUNCE_STRANDS_CONTACTS_INL
#endif

#include "simd/approach_inl.hpp"
#include "strands/strand_kernels.hpp"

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
    const Vec3 tip_move = tip() - load(step_.before.motion[at_.block].tip, at_.lane);
    const Vec3 head_move = head_ - load(step_.before.frames[at_.block].position, at_.lane);
    const Real reach = length_ * 0.5F + load(row_.margin, at_.lane) +
                       sqrt(max(dot(tip_move, tip_move), dot(head_move, head_move)));
    const Mask swings = length_ > 0.0F;
    for (const auto [collider, lanes] : step_.scratch.near[step_.layout.rows[at_.block].bundle]) {
      const Mask near = is_near(step_.after.solids[collider], point_at(0.5F), reach) & swings &
                        lanes_of(lanes, at_.lane);
      if (any(near)) {
        collide(collider, near);
      }
    }
    return direction_;
  }

 private:
  [[nodiscard]] HWY_INLINE Vec3 point_at(Real share) const {
    return head_ + direction_ * (length_ * share);
  }
  [[nodiscard]] HWY_INLINE Vec3 tip() const { return head_ + direction_ * length_; }
  [[nodiscard]] HWY_INLINE Line line_before() const {
    return {load(step_.before.frames[at_.block].position, at_.lane),
            load(step_.before.motion[at_.block].tip, at_.lane)};
  }

  /// The radius, less any overlap that `rest` is allowed.
  [[nodiscard]] HWY_INLINE Real clearance(Index collider, const Line& rest) const {
    const std::vector<Solid>& bodies = step_.parameters.rest_bodies;
    const Real radius = load(row_.radius, at_.lane);
    if (collider >= bodies.size() ||
        !step_.parameters.may_overlap_at_rest[at_.block * bodies.size() + collider]) {
      return radius;
    }
    const Real gap = closest_approach(bodies[collider], rest).surface.distance;
    return select(lanes_of(row_.lenient_lanes, at_.lane), min(radius, gap), radius);
  }

  HWY_INLINE void collide(Index collider, Mask near) {
    const Mask whole = near & lanes_of(row_.whole_lanes, at_.lane);
    if (const Mask tips = near & !whole; any(tips)) {
      collide_tip_as_vrm(collider, tips);
    }
    if (!any(whole)) {
      return;
    }
    if (!is_convex(step_.after.solids[collider].geometry)) {
      collide_tip(collider, whole);  // Such a solid touches a line at an end first.
      return;
    }
    if (step_.layout.rows[at_.block].has_links) {
      for (const simd::Indices& side : step_.layout.rows[at_.block].linked) {
        collide_link(collider, whole, side);
      }
    }
    collide_bone(collider, whole);
  }

  /// VRM moves the tip straight out and restores the length, which leaves some of the overlap.
  HWY_INLINE void collide_tip_as_vrm(Index collider, Mask lanes) {
    const Vec3 rest = load(row_.rest_tip, at_.lane);
    const Surface surface = nearest_surface(step_.after.solids[collider], tip());
    const Real depth = clearance(collider, {rest, rest}) - surface.distance;
    if (const Mask hit = lanes & (depth > 0.0F); any(hit)) {
      direction_ =
          select(hit, normalize(direction_ * length_ + surface.normal * depth), direction_);
      touch(collider, hit, {1.0F, surface}, depth);
    }
  }

  void collide_tip(Index collider, Mask lanes, float share = 1.0F) {
    const Vec3 rest = load(row_.rest_tip, at_.lane);
    const Approach approach{1.0F, nearest_surface(step_.after.solids[collider], tip())};
    const Real gap = min(clearance(collider, {rest, rest}), load(row_.radius, at_.lane) * share);
    push(collider, lanes, approach, gap - approach.surface.distance);
  }

  HWY_INLINE void collide_bone(Index collider, Mask lanes) {
    const MovingSolid& solid = step_.after.solids[collider];
    const Real radius = load(row_.radius, at_.lane);
    const Approach approach = swept_approach(solid, line_before(), {head_, tip()}, radius);
    const Mask hit = lanes & (approach.surface.distance < radius);
    if (!any(hit)) {
      return;
    }
    // No swing can free a head that is inside, so there the bone only stays as far out as that.
    const Real head_gap = nearest_surface(solid, head_).distance;
    const Line rest{load(row_.rest_head, at_.lane), load(row_.rest_tip, at_.lane)};
    const Real gap = min(clearance(collider, rest), head_gap);
    push(collider, hit, approach, gap - approach.surface.distance);
    // The tip still comes out; to within a hundredth, which spares a head that only rests there.
    constexpr float nearly = 0.99F;
    if (const Mask sunk = hit & (gap < radius * nearly); any(sunk)) {
      collide_tip(collider, sunk, nearly);
    }
  }

  /// Both ends of a link find the same contact, and each moves by its share of the least-squares
  /// fix: (1 − t) / ((1 − t)² + t²) of the depth, for a contact t of the way to the other.
  void collide_link(Index collider, Mask lanes, const simd::Indices& others) {
    const StrandScratch& scratch = step_.scratch;
    const Line rest{load(row_.rest_tip, at_.lane),
                    gather(step_.parameters.rest_tips.data(), others, at_.lane)};
    const Line before{line_before().to, gather(scratch.tips_before.data(), others, at_.lane)};
    const Line now{tip(), gather(scratch.tips.data(), others, at_.lane)};
    const Real radius = clearance(collider, rest);
    const auto [t, surface] = swept_approach(step_.after.solids[collider], before, now, radius);
    const Real own = 1.0F - t;
    push(collider, lanes & points_elsewhere(others, at_), {1.0F, surface},
         (radius - surface.distance) * own / (own * own + t * t));
  }

  /// Swings the bone until a point of it has gone `depth` along the normal. For an angle θ the
  /// point gains arm·(s·θ + c·θ²/2), where s and −c are the normal's parts across and along the
  /// bone.
  HWY_INLINE void push(Index collider, Mask lanes, const Approach& approach, Real depth) {
    const Mask hit = lanes & (depth > 0.0F);
    if (!any(hit)) {
      return;
    }
    const Vec3& normal = approach.surface.normal;
    const Real along = dot(normal, direction_);
    // A bone that meets a surface head on needs some way to fall.
    const Vec3 nudge = cross(direction_, glm::vec3(3e-6F, 1e-6F, 2e-6F));
    const Vec3 across = normal - direction_ * along + nudge;
    const Real s = max(length(across), 1e-12F);
    const Real gain = depth / (length_ * max(approach.share, 0.01F));
    const Real angle = 2.0F * gain / (s + sqrt(s * s + 2.0F * max(-along, 0.0F) * gain));
    const Real turn = min(angle / s, 1.0F / max(along, s));  // To the normal, or by 45°, at most.
    direction_ = select(hit, normalize(direction_ + across * turn), direction_);
    touch(collider, hit, approach, depth);
  }

  HWY_INLINE void touch(Index collider, Mask hit, const Approach& approach, Real depth) {
    RowMotion& motion = step_.after.motion[at_.block];
    const std::size_t lane = at_.lane;
    motion.touching_lanes |= bits_of(hit, lane);
    store(select(hit, approach.surface.normal, load(motion.touch_normal, lane)),
          motion.touch_normal, lane);
    store(select(hit, approach.share, load(motion.touch_share, lane)), motion.touch_share, lane);
    store(select(hit, static_cast<float>(collider), load(motion.touch_collider, lane)),
          motion.touch_collider, lane);
    if (row_.has_friction) {
      rub(step_.after.solids[collider], hit, approach, depth);
    }
  }

  /// Coulomb's law on positions: takes back the step's slip, up to friction times the depth.
  void rub(const MovingSolid& solid, Mask hit, const Approach& approach, Real depth) {
    const Vec3 point = point_at(approach.share);
    const Vec3& normal = approach.surface.normal;
    const Vec3 move = point - line_before().at(approach.share) - move_at(solid, point);
    const Vec3 held =
        clamp_length(move - normal * dot(move, normal), load(row_.friction, at_.lane) * depth);
    const Vec3 arm = direction_ * (length_ * max(approach.share, 0.1F));
    direction_ = select(hit, normalize(arm - held), direction_);
  }

  const StrandStep& step_;
  simd::Slot at_;
  const RowParameters& row_;
  Vec3 head_;
  Vec3 direction_;
  Real length_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
