// Where a motion puts an arm through the waist, or squeezes cloth between a hand and a thigh until
// the hand comes through, the cloth has no right way out. It would be wrapped round the far side,
// or stay threaded on the arm. So there the collider lets it go.
#if defined(FLOUNCE_CLOTH_TRAPPED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_TRAPPED_INL
#undef FLOUNCE_CLOTH_TRAPPED_INL
#else
#define FLOUNCE_CLOTH_TRAPPED_INL
#endif

#include "cloth/contacts_inl.hpp"
#include "simd/records_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// How much deeper in a collider some pins are than at rest; m.
HWY_INLINE Real sunk_by(const ClothStep& step, Index collider, const Vec3& now, const Vec3& rest) {
  const std::vector<PosedShape>& bodies = step.parameters.rest_bodies;
  const Real depth = -nearest_surface(step.shapes[collider], now).distance;
  return collider < bodies.size() && any(depth > 0.0F)
             ? depth + min(nearest_surface(bodies[collider], rest).distance, 0.0F)
             : depth;
}

inline bool has_engulfed_a_pin(const ClothStep& step, Index collider) {
  for (const Slot at : Slots{step.shapes[collider].bounded ? step.layout.pin_blocks : 0}) {
    const Real depth = sunk_by(step, collider, load(step.state.targets[at.block], at.lane),
                               load(step.parameters.rest[at.block], at.lane));
    if (any(is_present(step.layout, at.index()) & (depth > step.parameters.thickness))) {
      return true;
    }
  }
  return false;
}

/// Takes the state's trapped particles, and their edges, out of the collider's near lists.
inline void release_trapped(const ClothStep& step, Index collider) {
  const ClothLayout& layout = step.layout;
  const std::vector<std::uint32_t>& trapped = step.state.trapped;
  const auto is_trapped = [&](Index particle) {
    const auto [block, lane] = simd::slot_of(particle);
    return particle < layout.spare() && (trapped[block] >> lane & 1U) != 0;
  };
  step.state.near_particles.drop(collider, [&](Index block) { return trapped[block]; });
  step.state.near_hinges.drop(collider, [&](Index block) {
    const HingeBlock& hinge = layout.hinges[block];
    std::uint32_t lanes = 0;
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      lanes |= is_trapped(hinge.a[lane]) || is_trapped(hinge.b[lane]) ? 1U << lane : 0U;
    }
    return lanes;
  });
}

inline void release_near_pins(const ClothStep& step, Index collider) {
  constexpr float least_depth = 0.4F;  // Of the way from a particle to its nearest pin.
  const ClothLayout& layout = step.layout;
  std::vector<std::uint32_t>& trapped = step.state.trapped;
  std::ranges::fill(trapped, 0U);
  for (const Slot at : Slots{layout.blocks, layout.pin_blocks}) {
    if (const auto tethers = layout.tethers[at.block]; !tethers.empty()) {
      const simd::Indices& pins = tethers.front().pin;
      const Real depth = sunk_by(step, collider, gather(step.state.points.data(), pins, at.lane),
                                 gather(step.parameters.rest_table.data(), pins, at.lane));
      const TetherParameters& tether = step.parameters.tethers[layout.tethers.start_of(at.block)];
      trapped[at.block] |= bits_of(depth > load(tether.length, at.lane) * least_depth, at.lane);
    }
  }
  release_trapped(step, collider);
}

/// Whether particles are far from where their carrier has them at rest. Short of that, a hand in a
/// skirt does better to hold it aside.
HWY_INLINE Mask is_carried_off(const ClothStep& step, const simd::Indices& particles,
                               std::size_t lane) {
  const ClothParameters& cloth = step.parameters;
  const BoneMotion& carrier = step.state.bones[step.layout.carrier];
  const auto rest_along = [&](int axis) HWY_ATTR {
    return each_lane([&](std::size_t own) {
      return step.layout.rest[std::min(particles[lane + own], step.layout.spare() - 1)][axis];
    });
  };
  const Vec3 rest = Vec3(rest_along(0), rest_along(1), rest_along(2)) -
                    step.layout.bones[step.layout.carrier].rest.position;
  const Vec3 stray = gather(step.state.points.data(), particles, lane) - carrier.position -
                     Mat3(carrier.linear) * rest;
  constexpr float of_breadth = 0.2F;
  return length(stray) > of_breadth * cloth.breadth * cloth.size;
}

/// Traps the particles about each point where a limb's core passes through a triangle of the block.
inline bool trap_where_pierced(const ClothStep& step, Index limb, const HingeBlock& hinge,
                               std::size_t lane) {
  const MovingShape& shape = step.shapes[limb];
  const ClothParameters& cloth = step.parameters;
  const glm::vec4* points = step.state.points.data();
  const Vec3 a = gather(points, hinge.a, lane) - shape.position;
  const Vec3 b = gather(points, hinge.b, lane) - shape.position;
  bool is_pierced = false;
  for (const simd::Indices* far : {&hinge.c, &hinge.d}) {
    // The axis passes all three edges the same way round, and these weigh the corners.
    const Mat3 corners(a, b, gather(points, *far, lane) - shape.position);
    const Vec3 areas = Vec3(shape.axes[1]) * cofactors(corners);
    const Vec3 weights = areas * (1.0F / (areas.x + areas.y + areas.z));
    const Vec3 point = corners * weights;
    Mask lanes = lanes_below(*far, step.layout.spare(), lane) &
                 (min(weights.x, min(weights.y, weights.z)) > 0.0F) &
                 (length(point) < shape.geometry.half_height);
    if (any(lanes)) {
      lanes = lanes & is_carried_off(step, hinge.a, lane);
    }
    for_each_lane(lanes, [&](std::size_t own) HWY_ATTR {
      const glm::vec3 centre =
          shape.position +
          glm::vec3(lane_of(point, own, 0), lane_of(point, own, 1), lane_of(point, own, 2));
      const float reach = shape.geometry.radius + cloth.thickest + 2.0F * cloth.mean_edge;
      for (const Slot at : Slots{step.layout.blocks}) {
        const Vec3 apart = load_points(points + at.index()).first - centre;
        step.state.trapped[at.block] |= bits_of(dot(apart, apart) < reach * reach, at.lane);
      }
      is_pierced = true;
    });
  }
  return is_pierced;
}

inline bool is_outer_limb(const ClothStep& step, Index collider) {
  return collider < step.parameters.rest_bodies.size() && step.parameters.outer_limbs[collider];
}

/// Whether an outer limb's core comes within an edge's length of its end, as it does for the
/// longest edge of a triangle that it pierces.
HWY_INLINE bool may_be_pierced(const ClothStep& step, Slot at) {
  const HingeBlock& hinge = step.layout.hinges[at.block];
  const Vec3 end = gather(step.state.points.data(), hinge.a, at.lane);
  const Vec3 edge = gather(step.state.points.data(), hinge.b, at.lane) - end;
  Mask near = lanes_of(0, 0);
  for (const Index limb : step.state.near_cloth) {
    if (is_outer_limb(step, limb)) {
      const Vec3 apart = from_core(step.shapes[limb], end);
      near = near | (dot(apart, apart) < dot(edge, edge));
    }
  }
  return any(near);
}

/// Whether a round body meets the other, as a forearm does its hand.
inline bool adjoins(const PosedShape& round, const PosedShape& other) {
  const glm::vec3 half = round.axes[1] * round.geometry.half_height;
  const Line core{round.position - half, round.position + half};
  return any(closest_approach(other, core).surface.distance < round.geometry.radius);
}

/// Cloth that is threaded on an outer limb slips off it, and off the next, which would hold it as a
/// knob. Its edges are overstretched until it is let go, so only those are searched until some is
/// found.
inline void release_where_pierced(const ClothStep& step) {
  const std::vector<PosedShape>& bodies = step.parameters.rest_bodies;
  ClothState& state = step.state;
  const auto is_limb = [&](Index collider) { return is_outer_limb(step, collider); };
  const bool searches_all = std::exchange(state.is_pierced, false);
  if (std::ranges::none_of(state.near_cloth, is_limb)) {
    return;
  }
  const auto is_searched = [&](Slot at) {
    return searches_all || state.limits.is_watched(at.block);
  };
  bool is_near = false;
  for (const Slot at : Slots{step.layout.hinges.size()}) {
    is_near = is_near || (is_searched(at) && may_be_pierced(step, at));
  }
  for (const Index limb : state.near_cloth) {
    if (!is_near || !is_limb(limb)) {
      continue;
    }
    std::ranges::fill(state.trapped, 0U);
    bool is_pierced = false;
    for (const Slot at : Slots{step.layout.hinges.size()}) {
      if (is_searched(at)) {
        is_pierced |= trap_where_pierced(step, limb, step.layout.hinges[at.block], at.lane);
      }
    }
    for (const Index other :
         std::span(state.near_cloth).first(is_pierced ? state.near_cloth.size() : 0)) {
      if (is_limb(other) && adjoins(bodies[limb], bodies[other])) {
        release_trapped(step, other);
      }
    }
    state.is_pierced = state.is_pierced || is_pierced;
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
