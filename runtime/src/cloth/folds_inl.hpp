// The broad phase of self-collision: once a step, where a cloth has folded back toward itself.
#if defined(FLOUNCE_CLOTH_FOLDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_FOLDS_INL
#undef FLOUNCE_CLOTH_FOLDS_INL
#else
#define FLOUNCE_CLOTH_FOLDS_INL
#endif

#include "cloth/fold_pairs_inl.hpp"
#include "cloth/near_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A spatial hash of whole blocks finds those that are near, and their particles are then compared
/// in lanes. NearFinder must have run.
class FoldFinder {
 public:
  explicit FoldFinder(const ClothStep& step)
      : layout_(step.layout),
        cloth_(step.parameters),
        state_(step.state),
        input_{layout_, cloth_, state_.points, state_.starts, leeway_of(step)},
        reach_(portable::hypot(2.0F * cloth_.thickness, cover * cloth_.longest_edge) +
               input_.leeway),
        pairs_(state_.self_contacts, input_) {}

  void find() {
    const std::vector<glm::vec4>& balls = state_.block_balls;
    float widest = 0.0F;
    float sum = 0.0F;
    for (std::size_t block = 0; block < layout_.blocks; ++block) {
      widest = std::max(widest, balls[block].w);
      sum += balls[block].w;
    }
    state_.block_grid.fill(balls.size(), 2.0F * sum / static_cast<float>(balls.size()) + reach_,
                           [&](Index block) { return glm::vec3(balls[block]); });
    state_.self_contacts.clear();
    for (Index block = 0; block < layout_.blocks; ++block) {
      const glm::vec4 own = balls[block];
      state_.block_grid.for_each_within(own, own.w + widest + reach_, [&](Index other) HWY_ATTR {
        if (other <= block && glm::distance(glm::vec3(own), glm::vec3(balls[other])) <
                                  own.w + balls[other].w + reach_) {
          compare(block, other);
        }
      });
    }
    pairs_.flush();
    state_.self_contacts.release_tangles();
  }

 private:
  /// No point of a triangle is further from a corner than this fraction of its longest edge.
  /// A contact's gap is at right angles to that.
  static constexpr float cover = 0.6F;
  /// Particles have folded toward each other once they are this fraction of their rest distance
  /// apart.
  static constexpr float folded = 0.75F;

  /// A fold may be stopped dead within the step, by the ground or by another.
  static float leeway_of(const ClothStep& step) {
    const ClothParameters& cloth = step.parameters;
    const float travel =
        step.state.speed * cloth.size * cloth.substep * static_cast<float>(cloth.substeps);
    return 0.05F * cloth.mean_edge + std::min(travel, 0.15F * cloth.mean_edge);
  }

  /// Bits of the particles of one block that come near the other's bounding sphere.
  [[nodiscard]] HWY_INLINE std::uint32_t within_reach(Index block, Index other) const {
    const glm::vec4 ball = state_.block_balls[other];
    const glm::vec3 shared(state_.starts[other * simd::block_size]);
    std::uint32_t bits = 0;
    for (const simd::Slot at : Slots{block + 1, block}) {
      const Vec3 travel = load_points(&state_.starts[at.index()]).first;
      const Vec3 apart = load_points(&state_.points[at.index()]).first + travel - glm::vec3(ball);
      const Real furthest = length(travel - shared) + (ball.w + reach_);
      bits |= bits_of(is_present(layout_, at.index()) & (dot(apart, apart) < furthest * furthest),
                      at.lane);
    }
    return bits;
  }

  void compare(Index block, Index other) {
    const std::uint32_t seconds = within_reach(other, block);
    for (std::size_t lane = 0; seconds != 0 && lane < simd::block_size; lane += width) {
      const auto first = static_cast<Index>(simd::Slot{block, lane}.index());
      const Vec3 position = load_points(&state_.points[first]).first;
      const Vec3 travel = load_points(&state_.starts[first]).first;
      const Vec3 rest = load(cloth_.rest[block], lane);
      const Mask present = is_present(layout_, first);
      for (std::uint32_t left = seconds; left != 0; left &= left - 1) {
        const auto second = static_cast<Index>(other * simd::block_size + std::countr_zero(left));
        const Vec3 apart = position - glm::vec3(state_.points[second]);
        const Vec3 parting = travel - glm::vec3(state_.starts[second]);
        const Vec3 nearest =
            apart +
            parting * clamp(-dot(apart, parting) / (dot(parting, parting) + 1e-20F), 0.0F, 1.0F);
        const Vec3 at_rest = rest - cloth_.rest_of(second);
        const Mask near =
            present & (dot(nearest, nearest) <
                       min(dot(at_rest, at_rest) * (folded * folded), reach_ * reach_));
        for_each_lane(near, [&](std::size_t own) HWY_ATTR {
          if (const Index particle = first + static_cast<Index>(own); particle > second) {
            pairs_.add(particle, second);
          }
        });
      }
    }
  }

  const ClothLayout& layout_;
  const ClothParameters& cloth_;
  ClothState& state_;
  SelfContacts::Input input_;
  float reach_;  ///< Between two particles; m.
  FoldPairs pairs_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
