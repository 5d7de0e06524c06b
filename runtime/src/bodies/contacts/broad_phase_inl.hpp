// The broad phase in lanes: which bodies may meet a kinematic collider within the step.
#if defined(FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#undef FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#else
#define FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#endif

#include "base/bounding_box.hpp"
#include "bodies/contacts/contact_cache.hpp"
#include "bodies/solver/link_inl.hpp"
#include "collision/distance_inl.hpp"
#include "collision/segment_query_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Paths are measured against one body's, so that a character's own travel does not swell them.
inline glm::vec3 shared_velocity(const WideStep& step) {
  return step.state.colliders.front().linear_velocity;
}

/// A kinematic collider, and a capsule about its Y axis that holds its path in the coming step.
/// A MovingShape holds the path of the last, which strands and cloth have seen the end of.
struct SweptObstacle : PosedShape {
  float half_height;  ///< m.
  float shell;        ///< m.
  float turn;         ///< rad.

  SweptObstacle(const WideStep& step, const Collider& collider)
      : PosedShape(collider),
        half_height(is_round(geometry) ? geometry.half_height : 0.0F),
        shell(geometry.reach - half_height),
        turn(glm::length(collider.angular_velocity) * step.parameters.step) {
    shell += glm::distance(collider.linear_velocity, shared_velocity(step)) * step.parameters.step +
             turn * half_height;
  }
};

class BroadPhase {
 public:
  HWY_INLINE BroadPhase(const WideStep& step, const Link& link)
      : step_(step),
        link_(link),
        velocity_(link.at_centre()),
        bounds_(gather<WideRoundedBox>(pick(step.parameters.bodies, link.bodies(), no_body),
                                       &BodyParameters::bounds)) {
    rotation_margin_ = bounds_.arm * min(length(velocity_.angular) * step.parameters.step, 1.0F);
    path_ = bounds_.margin + rotation_margin_ + bounds_.reach +
            length(velocity_.linear - shared_velocity(step)) * step.parameters.step;
  }

  /// Writes an AABB round all that each body may pass through.
  HWY_INLINE void bound_paths(std::span<BoundingBox> boxes) const {
    const Mat3 axes = mat3_cast(link_.pose.rotation);
    const auto size_of = [](const Vec3& axis) HWY_ATTR { return max(axis, -axis); };
    const Real padding = bounds_.radius + bounds_.margin + rotation_margin_;
    const Vec3 half = Mat3(size_of(axes.x), size_of(axes.y), size_of(axes.z)) * bounds_.half +
                      Vec3(padding, padding, padding);
    const Vec3 path = (velocity_.linear - shared_velocity(step_)) * step_.parameters.step;
    BoundingBox spare;
    scatter(std::array{link_.pose.position - half + min(path, Vec3()),
                       link_.pose.position + half + max(path, Vec3())},
            pick(boxes, link_.bodies(), spare), &BoundingBox::low);
  }

  /// Those of these lanes that a first, rough look cannot rule out.
  [[nodiscard]] HWY_INLINE Mask may_reach(const SweptObstacle& shape, std::uint32_t lanes) const {
    const Vec3 from_core = from_axis(shape, shape.half_height, link_.pose.position);
    // The collider's turn moves a point in proportion to its distance.
    const Real furthest = path_ + bounds_.reach * shape.turn + shape.shell;
    const float unturned = std::max(1.0F - shape.turn, 0.0F);
    return lanes_of(lanes, link_.lane) &
           (dot(from_core, from_core) * (unturned * unturned) < furthest * furthest);
  }

  /// Passes to the narrow phase each of these lanes that comes near enough. It rules out only what
  /// that would.
  HWY_INLINE void test(Index other, const SweptObstacle& shape, Mask near,
                       ContactCache& cache) const {
    const float seconds = step_.parameters.step;
    const Collider& collider = step_.state.colliders[other];
    const Vec3 apart = link_.pose.position - shape.position;
    const Vec3 approach =
        Vec3(collider.linear_velocity) + cross(collider.angular_velocity, apart) - velocity_.linear;
    const Real margin =
        bounds_.margin + rotation_margin_ + length(approach) * seconds + bounds_.reach * shape.turn;
    const Surface surface = nearest_surface(shape, link_.pose.position);
    const Mask is_ball = bounds_.arm == 0.0F;
    const Real closing = bounds_.margin + max(dot(surface.normal, approach), 0.0F) * seconds;
    const bool is_exact = is_round(shape.geometry);
    near = near & (surface.distance - bounds_.reach <
                   (is_exact ? select(is_ball, closing, margin) : margin));
    if (is_exact && any(near & !is_ball)) {
      near = near & (is_ball | (least_gap(shape) < margin));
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
  static_assert(is_view_of<WideRoundedBox, RoundedBox>(FLOUNCE_MEMBER(half), FLOUNCE_MEMBER(radius),
                                                       FLOUNCE_MEMBER(reach), FLOUNCE_MEMBER(arm),
                                                       FLOUNCE_MEMBER(margin)));

  /// A lower bound on the distance from each lane's rounded box to a round shape.
  [[nodiscard]] HWY_NOINLINE Real least_gap(const PosedShape& round) const {
    const Quat back = conjugate(link_.pose.rotation);
    const Vec3 span = back * Vec3(round.axes[1] * (2.0F * round.geometry.half_height));
    const Vec3 start = back * (Vec3(round.position) - link_.pose.position) - span * 0.5F;
    const Vec3 point = start + span * shapes::nearest_t_outside_box(bounds_.half, start, span);
    return length(point - min(max(point, -bounds_.half), bounds_.half)) - bounds_.radius -
           round.geometry.radius;
  }

  const WideStep& step_;
  const Link& link_;
  SpatialVector velocity_;
  WideRoundedBox bounds_;
  Real rotation_margin_;  ///< How far turning can move its surface in the step; m.
  Real path_;             ///< From its centre to the furthest that it can touch in the step; m.
};

/// `shapes` is scratch, with one for each collider. Where bodies hit one another, this also fills
/// `boxes` for each dynamic one.
HWY_NOINLINE inline void find_obstacles(const WideStep& step, std::span<const Link> links,
                                        std::span<SweptObstacle> shapes,
                                        std::span<BoundingBox> boxes, ContactCache& cache) {
  const std::span<const Index> props = step.loads.near_props;
  for (const Index body : step.topology.shaped_kinematic) {
    shapes[body] = SweptObstacle(step, step.state.colliders[body]);
  }
  for (const Index prop : props) {
    shapes[prop] = SweptObstacle(step, step.state.colliders[prop]);
  }
  const bool has_dynamic_pairs = !step.topology.dynamic_colliders.empty();
  for (const Link& link : links) {
    if (link.row->obstacles.empty() && props.empty() && !has_dynamic_pairs) {
      continue;
    }
    const BroadPhase search(step, link);
    if (has_dynamic_pairs) {
      search.bound_paths(boxes);
    }
    const auto test = [&](Index other, std::uint32_t lanes) HWY_ATTR {
      const SweptObstacle& shape = shapes[other];
      if (const Mask near = search.may_reach(shape, lanes); any(near) && is_solid(shape.geometry)) {
        search.test(other, shape, near, cache);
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
