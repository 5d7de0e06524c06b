// The narrow phase: keeps a vector of swinging bones, and the sheets between them, out of
// colliders.
#if defined(FLOUNCE_STRANDS_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_CONTACTS_INL
#undef FLOUNCE_STRANDS_CONTACTS_INL
#else
#define FLOUNCE_STRANDS_CONTACTS_INL
#endif

#include <bit>

#include "strands/response_inl.hpp"
#include "strands/skirt_inl.hpp"
#include "strands/underlay_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

inline constexpr int link_passes = 4;

/// The speculative margin of a linked bone's contacts, as a fraction of its length.
inline constexpr float plane_margin = 0.1F;

/// With `Linked`, it also keeps the planes of all that is within that margin, for later passes.
template <bool Linked>
class StrandContacts : SwingingBones {
 public:
  HWY_INLINE StrandContacts(const StrandStep& step, simd::Slot at, const RowWork& work,
                            RowPlanes* found)
      : SwingingBones(step, at, work),
        found_(found),
        free_direction_(Linked ? load(step.scratch.skirts[at.block].free_direction, at.lane)
                               : direction_),
        margin_(Linked ? length_ * plane_margin : 0.0F) {}

  /// Gives the directions once each near collider has had its turn.
  HWY_INLINE Vec3 resolve() {
    const StrandRow& plan = step_.layout.rows[at_.block];
    const Mask swings = length_ > 0.0F;
    if (!step_.layout.bundles[plan.bundle].underlays.empty()) {
      keep_over_sheets(swings);
    }
    const Line before = line_before();
    const Vec3 half_before = (before.to - before.from) * 0.5F;
    const auto swept_bone = [&]() HWY_ATTR {
      const Vec3 half = direction_ * (length_ * 0.5F);
      return SweptSegment{head_ + half, half, head_ + half - (before.from + half_before),
                          load(row_.radius, at_.lane) + margin_ + length(half - half_before)};
    };
    SweptSegment bone = swept_bone();
    const std::array others{Linked ? neighbour(0) : before, Linked ? neighbour(1) : before};
    const Real breadth = Linked ? max(furthest(others[0]), furthest(others[1])) : 0.0F;
    for (const auto [collider, lanes, enclosing] : step_.scratch.near[plan.bundle]) {
      const MovingShape& shape = step_.shapes[collider];
      const Mask hits = swings & lanes_of(lanes, at_.lane);
      if constexpr (Linked) {
        const Mask near =
            hits & is_near(shape, {bone.middle, bone.half, bone.move, bone.margin + breadth});
        if (!any(near)) {
          continue;
        }
        const std::size_t planes_before = found_->counts[at_.lane];
        one_sided_ = lanes_of(enclosing & step_.scratch.skirts[at_.block].lanes, at_.lane);
        for (std::uint32_t side = 0; side < 2 && shape.bounded; ++side) {
          collide_panel(collider, near & linked_on(side), side, others[side], bone);
        }
        if (found_->counts[at_.lane] != planes_before) {
          bone = swept_bone();
        }
      }
      if (const Mask near = hits & is_near(shape, bone); any(near)) {
        collide(collider, near);
        bone = swept_bone();
      }
    }
    return direction_;
  }

 private:
  [[nodiscard]] HWY_INLINE Real furthest(const Line& other) const {
    const Vec3 heads = other.from - head_;
    const Vec3 tips = other.to - tip();
    return sqrt(max(dot(heads, heads), dot(tips, tips)));
  }

  [[nodiscard]] HWY_INLINE Mask linked_on(std::size_t side) const {
    return lanes_of(row_.whole_lanes, at_.lane) &
           points_elsewhere(step_.layout.rows[at_.block].linked[side], at_);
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

  [[nodiscard]] bool may_overlap_at_rest(Index collider) const {
    const std::size_t bodies = step_.parameters.rest_bodies.size();
    return collider < bodies && step_.parameters.may_overlap_at_rest[at_.block * bodies + collider];
  }

  /// The radius, less any overlap that `rest` is allowed.
  [[nodiscard]] HWY_INLINE Real clearance(Index collider, const Line& rest) const {
    const Real radius = load(row_.radius, at_.lane);
    if (!may_overlap_at_rest(collider)) {
      return radius;
    }
    const Real gap =
        closest_approach(step_.parameters.rest_bodies[collider], rest).surface.distance;
    return select(lanes_of(row_.overlap_lanes, at_.lane), rest_clearance(radius, gap, 0.0F),
                  radius);
  }

  void keep_over_sheets(Mask lanes) {
    const Real gap = load(row_.sheet_gap, at_.lane);
    constexpr float opening_speed = 1.0F;  // m/s at scale 1.
    const Real opening = load(row_.size, at_.lane) * (opening_speed * step_.parameters.step);
    const Real kept = gap - yielded_gap(step_, at_);
    for_near_panels(
        step_, at_, lanes, gap + margin_, [&]() HWY_ATTR { return tip(); },
        [&](Mask near, const FlatPanel& panel, const Surface& surface) HWY_ATTR {
          // One that comes round from behind is led through the sheet, and not shot through it.
          const Vec3 move = tip() - line_before().to - panel.move;
          const Real most =
              step_.dynamics > 0.0F ? opening - dot(move, surface.normal) : kept + panel.depth;
          push(no_index, near, {1.0F, surface}, min(kept - surface.distance, most));
        });
  }

  HWY_INLINE void collide(Index collider, Mask near) {
    // Tips alone are for the colliders that a rig was tuned against. A finger would slip between.
    const Mask whole = is_body(collider) ? near & lanes_of(row_.whole_lanes, at_.lane) : near;
    if (const Mask tips = near & !whole; any(tips)) {
      collide_tip_as_vrm(collider, tips);
    }
    if (!any(whole)) {
      return;
    }
    if (!step_.shapes[collider].bounded) {
      collide_tip(collider, whole);  // Such a shape touches a line at an end first.
      return;
    }
    const bool follows_panels = Linked && is_body_limb(collider);
    collide_bone(collider, whole, follows_panels ? whole & !(linked_on(0) | linked_on(1)) : whole);
  }

  /// VRM moves the tip straight out and restores the length, which leaves some of the overlap.
  HWY_INLINE void collide_tip_as_vrm(Index collider, Mask lanes) {
    const Vec3 rest = load(row_.rest_tip, at_.lane);
    const Surface surface = nearest_surface(step_.shapes[collider], tip());
    const Real depth = clearance(collider, {rest, rest}) - surface.distance;
    keep_plane({collider, bits_of(lanes & (depth > -margin_), at_.lane), 0}, {1.0F, surface}, depth,
               tip(), 0.0F);
    if (const Mask hit = lanes & (depth > 0.0F); any(hit)) {
      direction_ =
          select(hit, normalize(direction_ * length_ + surface.normal * depth), direction_);
      note_contact(collider, hit, 1.0F, surface.normal, depth);
    }
  }

  void collide_tip(Index collider, Mask lanes, float fraction = 1.0F) {
    const Vec3 rest = load(row_.rest_tip, at_.lane);
    const Approach approach{1.0F, nearest_surface(step_.shapes[collider], tip())};
    const Real gap = min(clearance(collider, {rest, rest}), load(row_.radius, at_.lane) * fraction);
    push(collider, lanes, approach, gap - approach.surface.distance);
  }

  HWY_INLINE void collide_bone(Index collider, Mask lanes, Mask swept_lanes) {
    const MovingShape& shape = step_.shapes[collider];
    const Real radius = load(row_.radius, at_.lane);
    const Line line{head_, tip()};
    const Approach approach =
        swept(shape, line_before(), line, closest_approach(shape, line), radius, swept_lanes);
    const Mask hit = lanes & (approach.surface.distance < radius + margin_);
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
  HWY_INLINE void collide_panel(Index collider, Mask lanes, std::uint32_t side, const Line& other,
                                const SweptSegment& bone) {
    const MovingShape& shape = step_.shapes[collider];
    const Panel now{{head_, tip()}, other};
    const Real apart = separation(shape, now.centre(), head_, now.own.to, other.from, other.to);
    const bool is_swept = !is_body_limb(collider);
    const Real sweep = is_swept ? length(bone.move - shape.shift) : 0.0F;
    lanes = lanes & (apart < bone.margin + sweep);
    if (!any(lanes)) {
      return;
    }
    if (const Mask overlaps = lanes & (apart < 0.0F); !is_swept && any(overlaps)) {
      lanes = lanes & !(overlaps & is_pierced(now, shape));
    }
    collide_across(collider, lanes, side, other, 1.0F, load(row_.radius, at_.lane));
    lanes = lanes & (apart < margin_ + sweep);
    if (!any(lanes)) {
      return;
    }
    const Real down = closest_approach(shape, now.middle()).t;
    lanes = lanes & (down < 1.0F) & (down > 0.0F);
    if (any(lanes)) {
      // Here it has no thickness, or the nearest line would wander on a limb that it lies along.
      const Real top_gap = closest_approach(shape, now.across(0.0F)).surface.distance;
      collide_across(collider, lanes, side, other, down, min(0.0F, top_gap));
    }
  }

  /// The line across a panel, `down` of the way from its heads, stays up to `most` from the shape.
  HWY_INLINE void collide_across(Index collider, Mask lanes, std::uint32_t side, const Line& other,
                                 Real down, Real most) {
    const MovingShape& shape = step_.shapes[collider];
    const simd::Indices& others = step_.layout.rows[at_.block].linked[side];
    const Line line{point_at(down), other.at(down)};
    Approach approach = closest_approach(shape, line);
    if (!is_body_limb(collider)) {
      const Panel before{line_before(), gather(step_.scratch.bones_before, others, at_.lane)};
      approach =
          swept(shape, before.across(down), line, approach, load(row_.radius, at_.lane), lanes);
    }
    const auto& [t, surface] = approach;
    lanes = lanes & (surface.distance < most + margin_);
    if (!any(lanes)) {
      return;
    }
    Real gap = load(row_.radius, at_.lane);
    if (may_overlap_at_rest(collider)) {
      const Panel rest{line_at_rest(), gather(step_.parameters.rest_bones, others, at_.lane)};
      gap = clearance(collider, rest.across(down));
    }
    // Between few bones a panel is a chord, which may pass near a body's core even at rest. The
    // way out from there says nothing of which side it belongs on.
    const Mask is_shallow = gap > -0.3F * shape.geometry.least_radius();
    push(collider, lanes & is_shallow, {down, surface}, min(gap, most) - surface.distance,
         line.at(t), t, side);
  }

  HWY_INLINE void push(Index collider, Mask lanes, const Approach& approach, Real depth) {
    push(collider, lanes, approach, depth, point_at(approach.t), 0.0F, 0);
  }

  /// The contact is at `point`, which is `across` of the way to the neighbour on that side.
  HWY_INLINE void push(Index collider, Mask lanes, const Approach& approach, Real depth,
                       const Vec3& point, Real across, std::uint32_t side) {
    if (Linked && any(one_sided_)) {
      const SkirtWork& skirt = step_.scratch.skirts[at_.block];
      const Vec3 sideways = cross(load(skirt.down, at_.lane), load(skirt.out, at_.lane));
      const Mask inward = dot(approach.surface.normal, cross(sideways, direction_)) < 0.0F;
      lanes = lanes & !(one_sided_ & inward);
    }
    if (collider != no_index && !is_body(collider) && step_.dynamics > 0.0F) {
      depth = min(depth, greatest_push(collider, approach, point, across, side));
    }
    keep_plane({collider, bits_of(lanes & (depth > -margin_), at_.lane), side}, approach, depth,
               point, across);
    if (const Mask hit = lanes & (depth > 0.0F); any(hit)) {
      give_way(collider, hit, approach.t, approach.surface.normal,
               Linked ? depth * fraction_of_depth(across) : depth);
    }
  }

  /// The maximum depenetration velocity. A prop takes back all that a point has gone into it in
  /// this step, but an older overlap opens slowly, so that one which appears in hair flings none.
  ///
  /// Nor does it swing a bone much faster than the two met. Hair that a hand pins to the head, or
  /// meets near a joint, would shoot out; the hand sinks in instead.
  [[nodiscard]] HWY_INLINE Real greatest_push(Index prop, const Approach& approach,
                                              const Vec3& point, Real across,
                                              std::uint32_t side) const {
    constexpr float opening_speed = 0.4F;  // Of the tip; m/s at scale 1.
    constexpr float most_leverage = 2.0F;
    const MovingShape& shape = step_.shapes[prop];
    const Vec3& normal = approach.surface.normal;
    Vec3 before = line_before().at(approach.t);
    if constexpr (Linked) {
      const Line other =
          gather(step_.scratch.bones_before, step_.layout.rows[at_.block].linked[side], at_.lane);
      before = Line{before, other.at(approach.t)}.at(across);
    }
    // What the point gains along the normal as its tip goes so far; see swing_along.
    const Real lever = length_ * approach.t;
    const auto gain_of = [&](Real way) HWY_ATTR {
      const Real angle = way / max(length_, 1e-6F);
      return lever * angle *
             (length(cross(normal, direction_)) +
              max(-dot(normal, direction_), 0.0F) * min(angle * 0.5F, 1.0F));
    };
    const Real opening = load(row_.size, at_.lane) * (opening_speed * step_.parameters.step);
    const Real closing = dot(before + move_at(shape, point) - point, normal);
    const Real unhindered = closing + dot(direction_ - free_direction_, normal) * lever;
    const Real push = gain_of(opening) + closing;
    return shape.bounded ? min(push, gain_of(opening + most_leverage * max(unhindered, 0.0F)))
                         : push;
  }

  HWY_INLINE void keep_plane(const RowPlanes::Header& header, const Approach& approach, Real depth,
                             const Vec3& point, Real across) {
    if (!Linked || header.lanes == 0) {
      return;
    }
    // Counts the groups of four lanes that have any.
    const std::uint32_t pairs = header.lanes | header.lanes >> 1U;
    found_->demand += std::popcount((pairs | pairs >> 2U) & 0x1111U);
    if (const std::size_t index = found_->counts[at_.lane]++; index < RowPlanes::capacity) {
      ContactPlane& plane = found_->planes[index];
      found_->headers[at_.lane][index] = header;
      store(approach.surface.normal, plane.normal, at_.lane);
      store(dot(approach.surface.normal, point) + depth, plane.offset, at_.lane);
      store(approach.t, plane.down, at_.lane);
      store(across, plane.across, at_.lane);
    }
  }

  RowPlanes* found_;
  Vec3 free_direction_;              ///< Before its links and contacts.
  Real margin_;                      ///< m.
  Mask one_sided_ = lanes_of(0, 0);  ///< The lanes that the present collider may push only outward.
};

/// One pass over a linked row's contacts. The narrow phase runs in the first, and again only if a
/// tip has left the margin within which its planes hold. The row decides that as a whole, so that
/// the result is the same at any width.
HWY_NOINLINE inline void collide_linked(const StrandStep& step, Index row, int pass, RowWork& work,
                                        RowPlanes& found) {
  // The last pass is stricter, as its error is kept.
  const float furthest = plane_margin * (pass + 1 < link_passes ? 1.0F : 0.3F);
  const std::size_t lanes = step.layout.rows[row].lanes;
  bool is_stale = pass == 0 || found.demand > RowPlanes::capacity;
  for (std::size_t lane = 0; lane < lanes && !is_stale; lane += width) {
    const Vec3 turn = load(work.direction, lane) - load(found.direction, lane);
    is_stale = any((dot(turn, turn) > furthest * furthest) & (load(work.length, lane) > 0.0F));
  }
  found.demand = is_stale ? 0 : found.demand;
  for (std::size_t lane = 0; lane < lanes; lane += width) {
    if (is_stale) {
      found.counts[lane] = 0;
      const Vec3 resolved = StrandContacts<true>(step, {row, lane}, work, &found).resolve();
      store(resolved, found.direction, lane);
      store(resolved, work.direction, lane);
    } else if (found.counts[lane] > 0) {
      store(SwingingBones(step, {row, lane}, work).project(found), work.direction, lane);
    }
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
