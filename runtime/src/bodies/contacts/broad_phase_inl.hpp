// The broad phase in lanes: which bodies may meet a kinematic collider within the step.
#if defined(FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#undef FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#else
#define FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#endif

#include "bodies/contacts/contact_cache.hpp"
#include "bodies/solver/link_inl.hpp"
#include "collision/distance_inl.hpp"
#include "collision/segment_query_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A bounding volume: all within `radius` of a box. A ball's box is a point, and a capsule's a
/// line.
struct RoundedBox {
  glm::vec3 half{0.0F};
  float radius = -unbounded;
  float reach = -unbounded;
  float arm = 0.0F;     ///< How far from its centre turning moves its surface.
  float margin = 0.0F;  ///< All are in metres.
};

inline RoundedBox bounds_of(const BodyParameters& body) {
  const Geometry& shape = body.geometry;
  if (!is_solid(shape)) {
    return {};
  }
  RoundedBox bounds{glm::vec3(0.0F), 0.0F, shape.reach, shape.reach,
                    speculative_margin * body.scale + body.margin};
  if (is_round(shape)) {
    bounds.half.y = bounds.arm = shape.half_height;
    bounds.radius = shape.radius;
  } else if (shape.type == ShapeType::box) {
    bounds.half = shape.extents;
  } else {
    bounds.radius = shape.reach;
  }
  return bounds;
}

class BroadPhase {
 public:
  HWY_INLINE BroadPhase(const WideStep& step, const Link& link)
      : step_(step), link_(link), velocity_(link.at_centre()), bounds_(gather_bounds(step, link)) {
    rotation_margin_ = bounds_.arm * min(length(velocity_.angular) * step.parameters.step, 1.0F);
  }

  /// Passes to the narrow phase each of these lanes that comes near enough. It rules out only what
  /// that would.
  HWY_INLINE void test(Index other, const PosedShape& shape, std::uint32_t lanes,
                       ContactCache& cache) const {
    const float seconds = step_.parameters.step;
    const Collider& collider = step_.state.colliders[other];
    const Vec3 apart = link_.pose.position - shape.position;
    const Vec3 approach =
        Vec3(collider.linear_velocity) + cross(collider.angular_velocity, apart) - velocity_.linear;
    const Real margin = bounds_.margin + rotation_margin_ + length(approach) * seconds +
                        bounds_.reach * (glm::length(collider.angular_velocity) * seconds);
    Mask near = lanes_of(lanes, link_.lane) &
                (length(apart) < margin + bounds_.reach + shape.geometry.reach);
    if (!any(near)) {
      return;
    }
    const Surface surface = nearest_surface(shape, link_.pose.position);
    const Mask is_ball = bounds_.arm == 0.0F;
    const Real closing = bounds_.margin + max(dot(surface.normal, approach), 0.0F) * seconds;
    const bool is_exact = is_round(shape.geometry);
    near = near & (surface.distance - bounds_.reach <
                   (is_exact ? select(is_ball, closing, margin) : margin));
    if (is_exact && any(near & !is_ball)) {
      near = near & (least_gap(shape) < margin);
    }
    for_each_lane(near, [&](std::size_t lane) { cache.add_pair(link_.bodies()[lane], other); });
  }

 private:
  struct WideRoundedBox {
    Vec3 half;
    Real radius;
    Real reach;
    Real arm;
    Real margin;
  };

  HWY_INLINE static WideRoundedBox gather_bounds(const WideStep& step, const Link& link) {
    std::array<RoundedBox, width> bounds{};
    for (std::size_t lane = 0; lane < link.count(); ++lane) {
      bounds[lane] = bounds_of(step.parameters.bodies[link.bodies()[lane]]);
    }
    return gather<WideRoundedBox>(pick(bounds, lane_numbers.data(), bounds[0]), &RoundedBox::half);
  }

  /// A lower bound on the distance from each lane's wrap to a round shape.
  [[nodiscard]] HWY_NOINLINE Real least_gap(const PosedShape& round) const {
    const Quat back = conjugate(link_.pose.rotation);
    const Vec3 span = back * Vec3(round.axes[1] * (2.0F * round.geometry.half_height));
    const Vec3 start = back * (Vec3(round.position) - link_.pose.position) - span * 0.5F;
    const auto outside = [&](Real t) HWY_ATTR {
      const Vec3 point = start + span * t;
      return point - min(max(point, -bounds_.half), bounds_.half);
    };
    constexpr int halvings = 7;
    const Real nearest = shapes::least_by_bisection<Real>(
        halvings, [&](Real t) HWY_ATTR { return dot(outside(t), span); });
    return length(outside(nearest)) - bounds_.radius -
           (round.geometry.radius + round.geometry.half_height / (1 << halvings));
  }

  const WideStep& step_;
  const Link& link_;
  SpatialVector velocity_;
  WideRoundedBox bounds_;
  Real rotation_margin_;  ///< How far turning can move its surface in the step; m.
};

/// `shapes` is scratch, with one for each collider.
HWY_NOINLINE inline void find_obstacles(const WideStep& step, std::span<const Link> links,
                                        std::span<PosedShape> shapes, ContactCache& cache) {
  const std::span<const Index> props = step.loads.near_props;
  for (const Index body : step.topology.shaped_kinematic) {
    shapes[body] = PosedShape(step.state.colliders[body]);
  }
  for (const Index prop : props) {
    shapes[prop] = PosedShape(step.state.colliders[prop]);
  }
  for (const Link& link : links) {
    if (link.row->obstacles.empty() && props.empty()) {
      continue;
    }
    const BroadPhase search(step, link);
    const auto test = [&](Index other, std::uint32_t lanes) HWY_ATTR {
      if (is_solid(shapes[other].geometry)) {
        search.test(other, shapes[other], lanes, cache);
      }
    };
    for (const auto& [body, lanes] : link.row->obstacles) {
      test(body, lanes);
    }
    for (const Index prop : props) {
      test(prop, link.row->prop_lanes);
    }
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
