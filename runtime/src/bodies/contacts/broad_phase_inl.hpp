// The broad phase in lanes: which bodies may meet a kinematic collider within the step.
#if defined(FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#undef FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#else
#define FLOUNCE_BODIES_CONTACTS_BROAD_PHASE_INL
#endif

#include <bit>

#include "bodies/contacts/contact_cache.hpp"
#include "bodies/solver/link_inl.hpp"
#include "collision/distance_inl.hpp"
#include "collision/segment_query_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A box in a skin that holds a shape. A ball's box is a point, and a capsule's a line.
struct Wrap {
  glm::vec3 half{0.0F};
  float skin = -unbounded;
  float reach = -unbounded;
  float arm = 0.0F;    ///< How far from its centre turning moves its surface.
  float slack = 0.0F;  ///< All are in metres.
};

inline Wrap wrap_of(const Geometry& shape, float scale) {
  if (!is_solid(shape)) {
    return {};
  }
  Wrap wrap{glm::vec3(0.0F), 0.0F, shape.reach, shape.reach, speculative_margin * scale};
  if (is_round(shape)) {
    wrap.half.y = wrap.arm = shape.half_height;
    wrap.skin = shape.radius;
  } else if (shape.type == ShapeType::box) {
    wrap.half = shape.extents;
  } else {
    wrap.skin = shape.reach;
  }
  return wrap;
}

class ObstacleSearch {
 public:
  HWY_INLINE ObstacleSearch(const WideStep& step, const Link& link)
      : step_(step), link_(link), velocity_(link.at_centre()), wrap_(wraps_of(step, link)) {
    sweep_ = wrap_.arm * min(length(velocity_.angular) * step.parameters.step, 1.0F);
  }

  /// Has the book look closely at each of these lanes that comes near enough. It rules out only
  /// what the book itself would.
  HWY_INLINE void meet(Index other, const PosedShape& solid, std::uint32_t lanes,
                       ContactCache& cache) const {
    const float seconds = step_.parameters.step;
    const Collider& collider = step_.state.colliders[other];
    const Vec3 apart = link_.pose.position - solid.position;
    const Vec3 approach =
        Vec3(collider.linear_velocity) + cross(collider.angular_velocity, apart) - velocity_.linear;
    const Real margin = wrap_.slack + sweep_ + length(approach) * seconds +
                        wrap_.reach * (glm::length(collider.angular_velocity) * seconds);
    Mask near =
        lanes_of(lanes, link_.lane) & (length(apart) < margin + wrap_.reach + solid.geometry.reach);
    if (!any(near)) {
      return;
    }
    const Surface surface = nearest_surface(solid, link_.pose.position);
    const Mask is_ball = wrap_.arm == 0.0F;
    const Real closing = wrap_.slack + max(dot(surface.normal, approach), 0.0F) * seconds;
    const bool is_exact = is_round(solid.geometry);
    near = near & (surface.distance - wrap_.reach <
                   (is_exact ? select(is_ball, closing, margin) : margin));
    if (is_exact && any(near & !is_ball)) {
      near = near & (least_gap(solid) < margin);
    }
    for (std::uint32_t bits = bits_of(near, 0); bits != 0; bits &= bits - 1) {
      cache.add_pair(link_.bodies()[std::countr_zero(bits)], other);
    }
  }

 private:
  struct WideWrap {
    Vec3 half;
    Real skin;
    Real reach;
    Real arm;
    Real slack;
  };

  HWY_INLINE static WideWrap wraps_of(const WideStep& step, const Link& link) {
    std::array<Wrap, width> wraps{};
    for (std::size_t lane = 0; lane < link.count(); ++lane) {
      const BodyParameters& body = step.parameters.bodies[link.bodies()[lane]];
      wraps[lane] = wrap_of(body.geometry, body.scale);
    }
    return gather<WideWrap>(pick(wraps, lane_numbers.data(), wraps[0]), &Wrap::half);
  }

  /// A lower bound on the distance from each lane's wrap to a round shape.
  [[nodiscard]] HWY_NOINLINE Real least_gap(const PosedShape& round) const {
    const Quat back = conjugate(link_.pose.rotation);
    const Vec3 span = back * Vec3(round.axes[1] * (2.0F * round.geometry.half_height));
    const Vec3 start = back * (Vec3(round.position) - link_.pose.position) - span * 0.5F;
    const auto outside = [&](Real t) HWY_ATTR {
      const Vec3 point = start + span * t;
      return point - min(max(point, -wrap_.half), wrap_.half);
    };
    constexpr int halvings = 7;
    const Real nearest = shapes::least_by_bisection<Real>(
        halvings, [&](Real t) HWY_ATTR { return dot(outside(t), span); });
    return length(outside(nearest)) - wrap_.skin -
           (round.geometry.radius + round.geometry.half_height / (1 << halvings));
  }

  const WideStep& step_;
  const Link& link_;
  SpatialVector velocity_;
  WideWrap wrap_;
  Real sweep_;  ///< How far turning can move its surface in the step; m.
};

/// `solids` is room for one for each collider.
HWY_NOINLINE inline void find_obstacles(const WideStep& step, std::span<const Link> links,
                                        std::span<PosedShape> solids, ContactCache& cache) {
  const IndexRange props{step.topology.body_count(), static_cast<Index>(solids.size())};
  for (const Index body : step.topology.shaped_kinematic) {
    solids[body] = PosedShape(step.state.colliders[body]);
  }
  for (const Index prop : props.indices()) {
    solids[prop] = PosedShape(step.state.colliders[prop]);
  }
  for (const Link& link : links) {
    if (link.row->obstacles.empty() && props.empty()) {
      continue;
    }
    const ObstacleSearch search(step, link);
    const auto meet = [&](Index other, std::uint32_t lanes) HWY_ATTR {
      if (is_solid(solids[other].geometry)) {
        search.meet(other, solids[other], lanes, cache);
      }
    };
    for (const auto& [body, lanes] : link.row->obstacles) {
      meet(body, lanes);
    }
    for (const Index prop : props.indices()) {
      meet(prop, ~0U);
    }
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
