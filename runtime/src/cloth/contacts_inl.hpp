// Keeps cloth out of colliders: its particles, and where they lie too far apart for that, its
// edges and triangles.
#if defined(FLOUNCE_CLOTH_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_CONTACTS_INL
#undef FLOUNCE_CLOTH_CONTACTS_INL
#else
#define FLOUNCE_CLOTH_CONTACTS_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "simd/approach_inl.hpp"
#include "simd/scatter_inl.hpp"
#include "skin/skinning_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// An edge between two particles at their thickness may come this share of it from a curved solid.
inline constexpr float edge_margin = 0.25F;

/// The move that takes a point `depth` out of a solid, with friction, after it has gone `slide`
/// over that solid in a substep.
HWY_INLINE Vec3 contact_move(const ClothParameters& cloth, const Vec3& normal, Real depth,
                             const Vec3& slide) {
  const Real rise = dot(slide, normal);
  const Real push = max(min(depth, cloth_opening_speed * cloth.size * cloth.substep - rise), 0.0F);
  const Vec3 along = slide - normal * rise;
  return normal * push - along * min(push * cloth.friction / max(length(along), 1e-18F), 1.0F);
}

/// How far a block's particles stay from a collider; m.
HWY_INLINE Real margin_of(const ClothParameters& cloth, const NearCollider& near,
                          std::size_t lane) {
  if (!near.lenient) {
    return cloth.thickness;
  }
  const Vec3 rest = load(cloth.rest[near.block], lane);
  return min(nearest_surface(cloth.rest_bodies[near.collider], rest).distance - overlap_slack,
             cloth.thickness);
}

HWY_INLINE Vec3 collided(const ClothStep& step, const NearCollider& near, std::size_t lane,
                         const Vec3& start, const Vec3& position) {
  const MovingSolid& solid = step.between[near.collider];
  const Surface surface = nearest_surface(solid, position);
  const Real depth = margin_of(step.parameters, near, lane) - surface.distance;
  const Mask touches = lanes_of(near.lanes, lane) & (depth > 0.0F);
  if (!any(touches)) {
    return position;
  }
  return position + contact_move(step.parameters, surface.normal, select(touches, depth, 0.0F),
                                 position - start - move_at(solid, position));
}

/// Whether an edge can sink too far into the solid while both its ends stay out.
HWY_INLINE bool slips_between(const ClothParameters& cloth, const Geometry& geometry) {
  if (geometry.type == ShapeType::plane || !is_solid(geometry)) {
    return false;
  }
  const float ends = geometry.radius + cloth.thickness;
  const float middle = geometry.radius + cloth.thickness * edge_margin;
  return !is_round(geometry) ||
         cloth.longest_edge * cloth.longest_edge > 4.0F * (ends * ends - middle * middle);
}

/// One collider against the edges of a block of hinges, and the triangles beside them.
class HingeContacts {
 public:
  HWY_INLINE HingeContacts(const ClothStep& step, const NearCollider& near, std::size_t lane)
      : step_(step),
        cloth_(step.parameters),
        hinge_(step.layout.hinges[near.block]),
        solid_(step.between[near.collider]),
        near_(near),
        lane_(lane) {}

  HWY_INLINE void resolve() {
    resolve_edge();
    // The ends of a round solid, or the ball inside any other, could still pass through a triangle.
    const Geometry& geometry = solid_.geometry;
    const float radius = is_round(geometry)
                             ? geometry.radius
                             : -flounce::nearest_surface(geometry, glm::vec3(0.0F)).distance;
    for (const float height : {solid_.core_half_height, -solid_.core_half_height}) {
      resolve_triangle(hinge_.c, height, radius);
      resolve_triangle(hinge_.d, height, radius);
      if (height == 0.0F) {
        break;
      }
    }
  }

 private:
  [[nodiscard]] HWY_INLINE Fours point(const simd::Indices& indices) const {
    return gather_fours(&indices[lane_], ByIndex{step_.state.points.data()});
  }

  [[nodiscard]] HWY_INLINE Vec3 rest(const simd::Indices& indices) const {
    return gather(cloth_.rest_table.data(), indices, lane_);
  }

  /// Moves the point that has these shares of some particles.
  template <std::size_t Count>
  HWY_INLINE void push(const std::array<const simd::Indices*, Count>& corners,
                       const std::array<Real, Count>& shares, const Vec3& normal, Real depth) {
    Vec3 position;
    Vec3 start;
    Real yield;
    Real lightest = 1e-18F;
    for (std::size_t corner = 0; corner < Count; ++corner) {
      const Fours own = point(*corners[corner]);
      position += own.first * shares[corner];
      start += gather(step_.state.starts.data(), *corners[corner], lane_) * shares[corner];
      yield += own.fourth * shares[corner] * shares[corner];
      lightest = max(lightest, own.fourth);
    }
    // Close to a pin there is no leverage, and the whole move would fling the other corners.
    const Vec3 move =
        contact_move(cloth_, normal, depth, position - start - move_at(solid_, position)) *
        (1.0F / max(yield, lightest * 0.1F));
    for (std::size_t corner = 0; corner < Count; ++corner) {
      const Fours own = point(*corners[corner]);
      scatter_fours({own.first + move * (own.fourth * shares[corner]), own.fourth},
                    &(*corners[corner])[lane_], ByIndex{step_.state.points.data()});
    }
  }

  HWY_INLINE void resolve_edge() {
    const Fours a = point(hinge_.a);
    const Fours b = point(hinge_.b);
    const auto [share, surface] = closest_approach(solid_, {a.first, b.first});
    Real margin = cloth_.thickness * edge_margin;
    Mask touches = lanes_of(near_.lanes, lane_) & (surface.distance < margin);
    if (!any(touches)) {
      return;
    }
    if (near_.lenient) {
      const Solid& at_rest = cloth_.rest_bodies[near_.collider];
      margin =
          min(margin, closest_approach(at_rest, {rest(hinge_.a), rest(hinge_.b)}).surface.distance -
                          overlap_slack);
    }
    // An edge that leaves a pin inside the solid can come no further out than that pin.
    for (const Fours* end : {&a, &b}) {
      margin = select(end->fourth > 0.0F, margin,
                      min(margin, nearest_surface(solid_, end->first).distance));
    }
    push<2>({&hinge_.a, &hinge_.b}, {1.0F - share, share}, surface.normal,
            select(touches, margin - surface.distance, 0.0F));
  }

  struct Foot {
    std::array<Real, 3> shares;
    Vec3 normal;  ///< From the centre toward the triangle.
    Real height;
    Mask inside;
  };

  [[nodiscard]] HWY_INLINE static Foot foot_of(const Vec3& centre, const Vec3& a, const Vec3& b,
                                               const Vec3& c) {
    const Vec3 doubled = cross(b - a, c - a);
    const Real per_squared = 1.0F / max(dot(doubled, doubled), 1e-30F);
    const Real b_share = dot(cross(centre - a, c - a), doubled) * per_squared;
    const Real c_share = dot(cross(b - a, centre - a), doubled) * per_squared;
    const Real a_share = 1.0F - b_share - c_share;
    const Real height = dot(a - centre, doubled);
    const Real per_length = copy_sign(sqrt(per_squared), height);
    return {{a_share, b_share, c_share},
            doubled * per_length,
            height * per_length,
            min(a_share, min(b_share, c_share)) > 0.0F};
  }

  HWY_INLINE void resolve_triangle(const simd::Indices& far, float height, float radius) {
    const Fours c = point(far);
    const Foot foot = foot_of(solid_.position + solid_.axes[1] * height, point(hinge_.a).first,
                              point(hinge_.b).first, c.first);
    Real reach = radius + cloth_.thickness * edge_margin;
    const Mask touches = lanes_of(near_.lanes, lane_) & foot.inside & (foot.height < reach) &
                         lanes_below(far, step_.layout.spare(), lane_);
    if (!any(touches)) {
      return;
    }
    if (near_.lenient) {
      const Solid& at_rest = cloth_.rest_bodies[near_.collider];
      const Vec3 centre = at_rest.position + at_rest.axes[1] * height;
      const Foot rested = foot_of(centre, rest(hinge_.a), rest(hinge_.b), rest(far));
      const Real nearest = min(length(rest(far) - centre), min(length(rest(hinge_.a) - centre),
                                                               length(rest(hinge_.b) - centre)));
      reach = select(rested.inside | (nearest < reach), min(reach, rested.height - overlap_slack),
                     reach);
    }
    const auto kept = [&](std::size_t corner)
                          HWY_ATTR { return select(touches, foot.shares[corner], 0.0F); };
    push<3>({&hinge_.a, &hinge_.b, &far}, {kept(0), kept(1), kept(2)}, foot.normal,
            select(touches, reach - foot.height, 0.0F));
  }

  const ClothStep& step_;
  const ClothParameters& cloth_;
  const HingeBlock& hinge_;
  const MovingSolid& solid_;
  const NearCollider& near_;
  std::size_t lane_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
