// How a vector of swinging bones gives way to a contact.
#if defined(FLOUNCE_STRANDS_RESPONSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_STRANDS_RESPONSE_INL
#undef FLOUNCE_STRANDS_RESPONSE_INL
#else
#define FLOUNCE_STRANDS_RESPONSE_INL
#endif

#include "collision/response_inl.hpp"
#include "strands/panel_inl.hpp"
#include "strands/strand_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Both bones of a panel find the same contact, `t` of the way to the other, and each moves by this
/// much of its depth: its part of the least-squares fix.
HWY_INLINE Real fraction_of_depth(Real t) { return (1.0F - t) / (1.0F - 2.0F * t * (1.0F - t)); }

class SwingingBones {
 public:
  HWY_INLINE SwingingBones(const StrandStep& step, simd::Slot at, const RowWork& work)
      : step_(step),
        at_(at),
        row_(step.parameters.rows[at.block]),
        last_heads_(work.last_head),
        head_(load(step.frames[at.block].position, at.lane)),
        direction_(load(work.direction, at.lane)),
        length_(load(work.length, at.lane)) {}

  /// Gives the directions once each plane has had its turn.
  HWY_INLINE Vec3 project(const RowPlanes& found) {
    const std::array others{neighbour(0), neighbour(1)};
    for (std::size_t index = 0; index < found.counts[at_.lane]; ++index) {
      const auto [collider, lanes, side] = found.headers[at_.lane][index];
      const ContactPlane& plane = found.planes[index];
      const Vec3 normal = load(plane.normal, at_.lane);
      const Real down = load(plane.down, at_.lane);
      const Real across = load(plane.across, at_.lane);
      const Vec3 point = Line{point_at(down), others[side].at(down)}.at(across);
      const Real depth = load(plane.offset, at_.lane) - dot(normal, point);
      if (const Mask hit = lanes_of(lanes, at_.lane) & (depth > 0.0F); any(hit)) {
        give_way(collider, hit, down, normal, depth * fraction_of_depth(across));
      }
    }
    return direction_;
  }

 protected:
  [[nodiscard]] HWY_INLINE Vec3 point_at(Real t) const {
    return head_ + direction_ * (length_ * t);
  }
  [[nodiscard]] HWY_INLINE Vec3 tip() const { return head_ + direction_ * length_; }
  [[nodiscard]] HWY_INLINE Line line_before() const {
    return {load(last_heads_, at_.lane), load(step_.motion[at_.block].tip, at_.lane)};
  }
  [[nodiscard]] HWY_INLINE Line neighbour(std::size_t side) const {
    return gather(step_.scratch.bones, step_.layout.rows[at_.block].linked[side], at_.lane);
  }

  HWY_INLINE void give_way(Index collider, Mask hit, Real t, const Vec3& normal, Real depth) {
    swing_along(hit, t, normal, depth);
    if (collider != no_index) {
      note_contact(collider, hit, t, normal, depth);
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

  /// Keeps it for the host to read, and applies its friction.
  HWY_INLINE void note_contact(Index collider, Mask hit, Real t, const Vec3& normal, Real depth) {
    RowMotion& motion = step_.motion[at_.block];
    const std::size_t lane = at_.lane;
    const Real last = load(motion.contact_collider, lane);
    // Of a prop and the body behind it, a host wants to hear of the prop.
    const auto bodies = static_cast<float>(step_.parameters.rest_bodies.size());
    const Mask noted = static_cast<float>(collider) < bodies
                           ? hit & !(lanes_of(motion.contact_lanes, lane) & (last > bodies - 0.5F))
                           : hit;
    motion.contact_lanes |= bits_of(hit, lane);
    store(select(noted, normal, load(motion.contact_normal, lane)), motion.contact_normal, lane);
    store(select(noted, t, load(motion.contact_t, lane)), motion.contact_t, lane);
    store(select(noted, static_cast<float>(collider), last), motion.contact_collider, lane);
    if (row_.has_friction) {
      apply_friction(step_.shapes[collider], hit, t, normal, depth);
    }
  }

  /// Swings the bone back by what friction takes from the step's slip.
  void apply_friction(const MovingShape& shape, Mask hit, Real t, const Vec3& normal, Real depth) {
    const Vec3 point = point_at(t);
    const Vec3 move = point - line_before().at(t) - move_at(shape, point);
    const Vec3 held = friction_correction(move, normal, load(row_.friction, at_.lane) * depth);
    const Vec3 arm = direction_ * (length_ * max(t, 0.1F));
    direction_ = select(hit, normalize(arm - held), direction_);
  }

  const StrandStep& step_;
  simd::Slot at_;
  const RowParameters& row_;
  const simd::Vectors& last_heads_;
  Vec3 head_;
  Vec3 direction_;
  Real length_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
