// The cloth's broad phase: once a step, which colliders each block may touch.
#if defined(FLOUNCE_CLOTH_NEAR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_NEAR_INL
#undef FLOUNCE_CLOTH_NEAR_INL
#else
#define FLOUNCE_CLOTH_NEAR_INL
#endif

#include "cloth/hinge_contacts_inl.hpp"
#include "cloth/trapped_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Fills the state's lists of near colliders, and its `block_balls`.
class NearFinder {
 public:
  explicit NearFinder(const ClothStep& step)
      : step_(step),
        cloth_(step.parameters),
        state_(step.state),
        leeway_(cloth_.thickest + speculative_reach * cloth_.size +
                0.5F * glm::length(state_.carrier_move.position)) {}

  void find() {
    find_near_cloth();
    state_.near_particles.clear();
    state_.near_hinges.clear();
    for (std::size_t first = step_.layout.pin_blocks; first < step_.layout.blocks; first += width) {
      find_blocks(static_cast<Index>(first));
    }
    find_hinges();
    for (const Index collider : state_.near_cloth) {
      if (has_engulfed_a_pin(step_, collider)) {
        release_near_pins(step_, collider);
      }
    }
    release_where_pierced(step_);
  }

 private:
  static constexpr float speculative_reach = 0.004F;  ///< The least margin; m at scale 1.

  /// How far a particle is expected to go in the step.
  [[nodiscard]] HWY_INLINE Vec3 travel_of(simd::Slot at) const {
    return load(state_.moves[at.block], at.lane) * static_cast<float>(cloth_.substeps);
  }

  /// A bounding sphere of where a block should end the step, grown by how much its particles' moves
  /// differ.
  HWY_INLINE glm::vec4 survey(std::size_t block) {
    const auto first = static_cast<Index>(block * simd::block_size);
    const glm::vec3 shared = state_.move_of(first) * static_cast<float>(cloth_.substeps);
    const Vec3 known = glm::vec3(state_.points[first]) + shared;
    Vec3 low = known;
    Vec3 high = known;
    Real spread;
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      const Mask present = is_present(step_.layout, first + lane);
      const Vec3 travel = travel_of({block, lane});
      const Vec3 end =
          select(present, load_points(&state_.points[first + lane]).first + travel, known);
      low = min(low, end);
      high = max(high, end);
      spread = max(spread, select(present, dot(travel - shared, travel - shared), 0.0F));
      store_points(travel, 0.0F, &state_.starts[first + lane]);
    }
    const BoundingSphere bounds = BoundingSphere::of(low, high, std::sqrt(max_of(spread)));
    return {bounds.centre, bounds.radius};
  }

  void find_near_cloth() {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (std::size_t block = 0; block < step_.layout.blocks; ++block) {
      const glm::vec4 ball = state_.block_balls[block] = survey(block);
      const float reach = ball.w + glm::length(state_.starts[block * simd::block_size]);
      low = glm::min(low, glm::vec3(ball) - reach);
      high = glm::max(high, glm::vec3(ball) + reach);
    }
    const BoundingSphere bounds = BoundingSphere::of(low, high, leeway_);
    state_.near_cloth.clear();
    for (const Index collider : step_.colliders) {
      if (any(is_near(step_.shapes[collider], bounds.centre, bounds.radius))) {
        state_.near_cloth.push_back(collider);
      }
    }
  }

  /// Tests a vector's worth of blocks by their bounding spheres, and then their particles.
  void find_blocks(Index first) {
    const std::size_t last = step_.layout.blocks - 1;
    const auto block_in = [&](std::size_t lane) { return std::min(first + lane, last); };
    const auto [centre, radius] = gather_fours(lane_numbers.data(), [&](std::size_t lane) {
      return &state_.block_balls[block_in(lane)].x;
    });
    const Vec3 travel = gather_fours(lane_numbers.data(), [&](std::size_t lane) {
                          return &state_.starts[block_in(lane) * simd::block_size].x;
                        }).first;
    state_.near_blocks.clear();
    for (const Index collider : state_.near_cloth) {
      const MovingShape& shape = step_.shapes[collider];
      state_.near_blocks.push_back(
          bits_of(is_within(shape, centre, reach_of(shape, travel) + radius), 0));
    }
    for (Index lane = 0; lane < width && first + lane <= last; ++lane) {
      for (std::size_t near = 0; near < state_.near_cloth.size(); ++near) {
        if ((state_.near_blocks[near] >> lane & 1U) != 0) {
          find_particles(first + lane, state_.near_cloth[near]);
        }
      }
    }
  }

  [[nodiscard]] bool may_overlap_at_rest(Index collider) const {
    return step_.layout.allows_rest_overlap && collider < cloth_.rest_bodies.size();
  }

  /// The margin about where a point should end the step, within which it may meet the shape.
  [[nodiscard]] HWY_INLINE Real reach_of(const MovingShape& shape, const Vec3& travel) const {
    return length(travel - shape.shift) + leeway_;
  }

  HWY_INLINE void find_particles(Index block, Index collider) {
    const MovingShape& shape = step_.shapes[collider];
    NearCollider near{block, collider};
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      const auto [position, inverse_mass] =
          load_points(&state_.points[simd::Slot{block, lane}.index()]);
      const Vec3 travel = travel_of({block, lane});
      near.lanes |= bits_of(
          is_within(shape, position + travel, reach_of(shape, travel)) & (inverse_mass > 0.0F),
          lane);
    }
    for (std::size_t lane = 0;
         near.lanes != 0 && may_overlap_at_rest(collider) && lane < simd::block_size;
         lane += width) {
      const Real at_rest =
          nearest_surface(cloth_.rest_bodies[collider], load(cloth_.rest[block], lane)).distance;
      near.allows_overlap = near.allows_overlap ||
                            any(at_rest < load(cloth_.thicknesses[block], lane) + overlap_slack);
    }
    state_.near_particles.add(near);
  }

  /// A block of edges, where they should end the step.
  struct Edges {
    simd::Vectors middle;
    simd::Vectors travel;
    simd::Floats length{};  ///< 0 past the last.
  };

  [[nodiscard]] HWY_INLINE Edges edges_of(const HingeBlock& hinge) const {
    Edges edges;
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      const Vec3 a = gather(state_.points.data(), hinge.a, lane);
      const Vec3 b = gather(state_.points.data(), hinge.b, lane);
      const Vec3 travel = (gather(state_.starts.data(), hinge.a, lane) +
                           gather(state_.starts.data(), hinge.b, lane)) *
                          0.5F;
      store(travel + (a + b) * 0.5F, edges.middle, lane);
      store(travel, edges.travel, lane);
      store(select(lanes_below(hinge.a, step_.layout.spare(), lane), length(b - a), 0.0F),
            edges.length, lane);
    }
    return edges;
  }

  void find_hinges() {
    const auto slips = [&](Index collider) {
      return slips_between(cloth_, step_.shapes[collider].geometry);
    };
    const std::span<Index> all = state_.near_cloth;
    if (std::ranges::none_of(all, slips)) {
      return;
    }
    for (Index block = 0; block < step_.layout.hinges.size(); ++block) {
      const Edges edges = edges_of(step_.layout.hinges[block]);
      for (const Index collider : all) {
        if (slips(collider)) {
          state_.near_hinges.add({block, collider, near_lanes(edges, step_.shapes[collider]),
                                  may_overlap_at_rest(collider)});
        }
      }
    }
  }

  [[nodiscard]] HWY_INLINE std::uint32_t near_lanes(const Edges& edges,
                                                    const MovingShape& shape) const {
    std::uint32_t lanes = 0;
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      const Real size = load(edges.length, lane);
      const Real reach = reach_of(shape, load(edges.travel, lane)) + size * 0.5F;
      lanes |= bits_of((size * size > safe_edge_squared(cloth_, shape.geometry)) &
                           is_within(shape, load(edges.middle, lane), reach),
                       lane);
    }
    return lanes;
  }

  [[nodiscard]] HWY_INLINE static Mask is_within(const MovingShape& shape, const Vec3& point,
                                                 Real reach) {
    if (!shape.bounded || !is_round(shape.geometry)) {
      const float swept = shape.bounded ? glm::length(shape.spin) * shape.geometry.reach : 0.0F;
      return nearest_surface(shape, point).distance < reach + swept;
    }
    const Vec3 apart = from_core(shape, point);
    return dot(apart, apart) < (reach + shape.shell) * (reach + shape.shell);
  }

  const ClothStep& step_;
  const ClothParameters& cloth_;
  ClothState& state_;
  float leeway_;  ///< For the change in a particle's speed during the step; m.
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
