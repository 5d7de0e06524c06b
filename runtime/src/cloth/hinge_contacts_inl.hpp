// Keeps a cloth's edges and triangles out of colliders that could slip between its particles.
#if defined(FLOUNCE_CLOTH_HINGE_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_HINGE_CONTACTS_INL
#undef FLOUNCE_CLOTH_HINGE_CONTACTS_INL
#else
#define FLOUNCE_CLOTH_HINGE_CONTACTS_INL
#endif

#include "cloth/contacts_inl.hpp"
#include "simd/scatter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// An edge between two particles at their thickness may come this fraction of it from a curved
/// shape.
inline constexpr float edge_margin = 0.25F;

/// The square of the longest edge that cannot sink too far into the shape while its ends stay out;
/// nor can a triangle of such edges, whose corners lie within 1/√3 of that of each point; m².
HWY_INLINE float safe_edge_squared(const ClothParameters& cloth, const Geometry& geometry) {
  if (geometry.type == ShapeType::plane || !is_solid(geometry)) {
    return std::numeric_limits<float>::infinity();
  }
  const float ends = geometry.least_radius() + cloth.thickness;
  const float middle = geometry.least_radius() + cloth.thickness * edge_margin;
  return is_round(geometry) ? 3.0F * (ends * ends - middle * middle) : 0.0F;
}

/// Whether any edge can, at its length at rest.
HWY_INLINE bool slips_between(const ClothParameters& cloth, const Geometry& geometry) {
  return 0.75F * cloth.longest_edge * cloth.longest_edge > safe_edge_squared(cloth, geometry);
}

/// Friction for the pushes that edges and triangles have passed on to their corners. Each particle
/// takes its own, last of all: contacts that took turns at shared corners would make the cloth
/// creep.
HWY_INLINE Vec3 gripped(const ClothStep& step, simd::Slot at, const Vec3& start,
                        const Vec3& position) {
  const auto [carried, weight] = load_points(&step.state.grips.carries[at.index()]);
  if (!any(weight > 0.0F)) {
    return position;
  }
  const Vec3 push = load_points(&step.state.grips.pushes[at.index()]).first;
  store_points(Vec3(), 0.0F, &step.state.grips.carries[at.index()]);
  store_points(Vec3(), 0.0F, &step.state.grips.pushes[at.index()]);
  const Vec3 slide = position - start - carried * (1.0F / max(weight, 1e-18F));
  return position - friction_correction(slide, normalize(push), weight * step.parameters.friction);
}

/// One collider against the edges of a block of hinges, and the triangles beside them.
class HingeContacts {
 public:
  HWY_INLINE HingeContacts(const ClothStep& step, const NearCollider& near, std::size_t lane)
      : step_(step),
        cloth_(step.parameters),
        hinge_(step.layout.hinges[near.block]),
        shape_(step.between[near.collider]),
        near_(near),
        lane_(lane) {}

  // An edge that clears the shape leaves its ends and corners free to pass through a triangle.
  HWY_INLINE void resolve() {
    const Fours a = point(hinge_.a);
    const Fours b = point(hinge_.b);
    middle_ = (a.first + b.first) * 0.5F;
    reach_ = length(b.first - middle_) + cloth_.thickness * edge_margin;
    if (!any(lanes_of(near_.lanes, lane_) & (nearest_surface(shape_, middle_).distance < reach_))) {
      return;
    }
    resolve_edge(a, b);
    shapes::visit_shape(shape_.geometry, [&](const auto& view) HWY_ATTR {
      view.visit_tips([&](const Tip& tip) HWY_ATTR { resolve_tip(tip); });
    });
  }

 private:
  [[nodiscard]] HWY_INLINE Fours point(const simd::Indices& indices) const {
    return gather_fours(&indices[lane_], ByIndex{step_.state.points.data()});
  }

  [[nodiscard]] HWY_INLINE Vec3 rest(const simd::Indices& indices) const {
    return gather(cloth_.rest_table.data(), indices, lane_);
  }

  /// Moves the point with these barycentric weights of some particles.
  template <std::size_t Count>
  HWY_INLINE void push(const std::array<const simd::Indices*, Count>& corners,
                       const std::array<Real, Count>& weights, const Vec3& normal, Real depth) {
    Vec3 position;
    Vec3 start;
    Real inverse_mass;
    Real most_inverse_mass = 1e-18F;
    for (std::size_t corner = 0; corner < Count; ++corner) {
      const Fours own = point(*corners[corner]);
      position += own.first * weights[corner];
      start += gather(step_.state.starts.data(), *corners[corner], lane_) * weights[corner];
      inverse_mass += own.fourth * weights[corner] * weights[corner];
      most_inverse_mass = max(most_inverse_mass, own.fourth);
    }
    // Close to a pin there is no leverage, and the whole move would fling the other corners.
    const Vec3 carried = move_at(shape_, position);
    const Real push = push_of(cloth_, normal, depth, position - start - carried) /
                      max(inverse_mass, most_inverse_mass * 0.1F);
    for (std::size_t corner = 0; corner < Count; ++corner) {
      const Real own_push = push * point(*corners[corner]).fourth * weights[corner];
      const auto add = [&](simd::PointTable& table, const Vec3& first, Real fourth) HWY_ATTR {
        const std::uint32_t* indices = &(*corners[corner])[lane_];
        const Fours old = gather_fours(indices, ByIndex{table.data()});
        scatter_fours({old.first + first, old.fourth + fourth}, indices, ByIndex{table.data()});
      };
      add(step_.state.points, normal * own_push, 0.0F);
      add(step_.state.grips.pushes, normal * own_push, 0.0F);
      add(step_.state.grips.carries, carried * own_push, own_push);
    }
  }

  HWY_INLINE void resolve_edge(const Fours& a, const Fours& b) {
    const auto [t, surface] = closest_approach(shape_, {a.first, b.first});
    Real margin = cloth_.thickness * edge_margin;
    Mask touches = lanes_of(near_.lanes, lane_) & (surface.distance < margin);
    if (!any(touches)) {
      return;
    }
    if (near_.allows_overlap) {
      const PosedShape& at_rest = cloth_.rest_bodies[near_.collider];
      margin = rest_clearance(
          margin, closest_approach(at_rest, {rest(hinge_.a), rest(hinge_.b)}).surface.distance);
    }
    // An edge that leaves a pin inside the shape can come no further out than that pin.
    for (const Fours* end : {&a, &b}) {
      margin = select(end->fourth > 0.0F, margin,
                      min(margin, nearest_surface(shape_, end->first).distance));
    }
    // Between its ends, an edge can only be pushed square to itself.
    const Vec3 along = normalize(b.first - a.first);
    const Vec3 across = normalize(surface.normal - along * dot(along, surface.normal));
    push<2>({&hinge_.a, &hinge_.b}, {1.0F - t, t},
            select(abs(t - 0.5F) < 0.49F, across, surface.normal),
            select(touches, margin - surface.distance, 0.0F));
  }

  /// Where a tip lies under a triangle.
  struct Foot {
    std::array<Real, 3> weights;
    Vec3 normal;  ///< Away from the shape.
    Real height;  ///< Of the triangle above the tip's centre.
    Mask inside;
  };

  [[nodiscard]] HWY_INLINE static Foot foot_of(const PosedShape& shape, const Tip& tip,
                                               const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 to_centre = Vec3(shape.position + shape.axes * tip.centre) - a;
    const Vec3 doubled = cross(b - a, c - a);
    const Real per_squared = 1.0F / max(dot(doubled, doubled), 1e-30F);
    const Real b_weight = dot(cross(to_centre, c - a), doubled) * per_squared;
    const Real c_weight = dot(cross(b - a, to_centre), doubled) * per_squared;
    const Real a_weight = 1.0F - b_weight - c_weight;
    const Vec3 outward = tip.radius > 0.0F ? to_centre * -1.0F : a - shape.position;
    const Vec3 normal = doubled * copy_sign(sqrt(per_squared), dot(outward, doubled));
    return {{a_weight, b_weight, c_weight},
            normal,
            -dot(to_centre, normal),
            min(a_weight, min(b_weight, c_weight)) > 0.0F};
  }

  HWY_INLINE void resolve_tip(const Tip& tip) {
    const Vec3 apart = middle_ - (shape_.position + shape_.axes * tip.centre);
    const Real furthest = reach_ + tip.radius;
    if (any(lanes_of(near_.lanes, lane_) & (dot(apart, apart) < furthest * furthest))) {
      resolve_triangle(hinge_.c, tip);
      resolve_triangle(hinge_.d, tip);
    }
  }

  void resolve_triangle(const simd::Indices& far, const Tip& tip) {
    const Foot foot =
        foot_of(shape_, tip, point(hinge_.a).first, point(hinge_.b).first, point(far).first);
    Real reach = tip.radius + cloth_.thickness * edge_margin;
    const Mask touches = lanes_of(near_.lanes, lane_) &
                         lanes_below(far, step_.layout.spare(), lane_) & foot.inside &
                         (foot.height < reach) & (foot.height > -0.5F * cloth_.mean_edge);
    if (!any(touches)) {
      return;
    }
    if (near_.allows_overlap) {
      const PosedShape& at_rest = cloth_.rest_bodies[near_.collider];
      const Foot rested = foot_of(at_rest, tip, rest(hinge_.a), rest(hinge_.b), rest(far));
      const Vec3 centre = at_rest.position + at_rest.axes * tip.centre;
      const Real nearest = min(length(rest(far) - centre), min(length(rest(hinge_.a) - centre),
                                                               length(rest(hinge_.b) - centre)));
      reach =
          select(rested.inside | (nearest < reach), rest_clearance(reach, rested.height), reach);
    }
    const auto kept = [&](std::size_t corner)
                          HWY_ATTR { return select(touches, foot.weights[corner], 0.0F); };
    push<3>({&hinge_.a, &hinge_.b, &far}, {kept(0), kept(1), kept(2)}, foot.normal,
            select(touches, reach - foot.height, 0.0F));
  }

  const ClothStep& step_;
  const ClothParameters& cloth_;
  const HingeBlock& hinge_;
  const MovingShape& shape_;
  const NearCollider& near_;
  std::size_t lane_;
  /// Every point of a triangle is within half of some edge from that edge's middle, so each hinge
  /// answers only for what is within this reach of its own.
  Vec3 middle_;
  Real reach_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
