// A cloth's distance and bending constraints, and its tethers, which are long-range attachments.
#if defined(FLOUNCE_CLOTH_SPRINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_SPRINGS_INL
#undef FLOUNCE_CLOTH_SPRINGS_INL
#else
#define FLOUNCE_CLOTH_SPRINGS_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "simd/scatter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Moves an edge's ends by its spring, or by its limit, and gives the lanes that were past that.
/// (l² − r²)/(l² + r²) is 1 − r/l near rest, and needs no root (Jakobsen, Advanced Character
/// Physics, 2001).
HWY_INLINE Mask stretch(const HingeParameters& derived, std::size_t lane, Fours& a, Fours& b) {
  const Vec3 span = b.first - a.first;
  const Real squared = dot(span, span);
  const Real rest = load(derived.rest_squared, lane);
  const Real gained = squared - rest;
  const Real beyond = squared - load(derived.longest_squared, lane);
  const Real spring =
      max(gained * load(derived.spring_gain, lane), gained * load(derived.squash_gain, lane));
  const Real pull =
      max(spring, beyond * load(derived.limit_gain, lane)) * (1.0F / (squared + rest));
  a.first += span * (pull * a.fourth);
  b.first -= span * (pull * b.fourth);
  return beyond > 0.0F;
}

/// A linear bending constraint: closes the gap between the edge and the line from c to d, but for
/// the gap that it has at rest.
template <bool Curled>
HWY_INLINE void bend(const HingeParameters& derived, std::size_t lane, Fours& a, Fours& b, Fours& c,
                     Fours& d) {
  const Real c_weight = load(derived.c_weight, lane);
  const Real d_weight = 1.0F - c_weight;
  const Real b_weight = load(derived.b_weight, lane);
  const Vec3 edge = b.first - a.first;
  const Vec3 to_c = (c.first - a.first) * c_weight;
  const Vec3 to_d = (d.first - a.first) * d_weight;
  Vec3 gap = to_c - edge * b_weight + to_d;
  if constexpr (Curled) {
    gap += cross(to_d - to_c, edge) * load(derived.curl, lane);
  }
  const Real gain = load(derived.bend_gain, lane);
  a.first += gap * (gain * a.fourth * (1.0F - b_weight));
  b.first += gap * (gain * b.fourth * b_weight);
  c.first -= gap * (gain * c.fourth * c_weight);
  d.first -= gap * (gain * d.fourth * d_weight);
}

/// A hinge's particles are gathered once for both its springs. A batch is stretched before any of
/// it is bent, since the CPU overlaps short runs of work far better than long ones.
template <bool Curled>
void solve_hinges(const ClothStep& step) {
  const HingeBlock* hinges = step.layout.hinge_offsets.data();
  const HingeParameters* derived = step.parameters.hinges.data();
  const ByOffset points{step.state.points.data()};
  EdgeEnds* batch_ends = step.state.edge_ends.data();
  for (const IndexRange batch : step.layout.hinge_batches) {
    for (Index block = batch.begin; block < batch.end; ++block) {
      EdgeEnds& ends = batch_ends[block - batch.begin];
      std::uint32_t strained = 0;
      for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
        Fours a = gather_fours(&hinges[block].a[lane], points);
        Fours b = gather_fours(&hinges[block].b[lane], points);
        strained |= bits_of(stretch(derived[block], lane, a, b), lane);
        store(a.first, ends.a, lane);
        store(b.first, ends.b, lane);
        store(a.fourth, ends.a_inverse_mass, lane);
        store(b.fourth, ends.b_inverse_mass, lane);
      }
      step.state.limits.watch(block, strained);
    }
    for (Index block = batch.begin; block < batch.end; ++block) {
      const EdgeEnds& ends = batch_ends[block - batch.begin];
      const HingeBlock& hinge = hinges[block];
      for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
        Fours a{load(ends.a, lane), load(ends.a_inverse_mass, lane)};
        Fours b{load(ends.b, lane), load(ends.b_inverse_mass, lane)};
        Fours c = gather_fours(&hinge.c[lane], points);
        Fours d = gather_fours(&hinge.d[lane], points);
        bend<Curled>(derived[block], lane, a, b, c, d);
        scatter_fours(a, &hinge.a[lane], points);
        scatter_fours(b, &hinge.b[lane], points);
        scatter_fours(c, &hinge.c[lane], points);
        scatter_fours(d, &hinge.d[lane], points);
      }
    }
  }
}

/// Watches the edges that the last step left over halfway to their limit. A tether may have done
/// that after their own spring had seen them.
inline void watch_long_edges(const ClothStep& step) {
  const glm::vec4* points = step.state.points.data();
  for (const simd::Slot at : Slots{step.layout.hinges.size()}) {
    const HingeBlock& hinge = step.layout.hinges[at.block];
    const HingeParameters& derived = step.parameters.hinges[at.block];
    const Vec3 span = gather(points, hinge.b, at.lane) - gather(points, hinge.a, at.lane);
    const Mask is_long = 2.0F * dot(span, span) > load(derived.rest_squared, at.lane) +
                                                      load(derived.longest_squared, at.lane);
    step.state.limits.watch(static_cast<Index>(at.block), bits_of(is_long, at.lane));
  }
}

/// A tether only pulls: as a spring from its own length on, and without fail from its longest.
inline void solve_tethers(const ClothStep& step) {
  const ClothLayout& layout = step.layout;
  const Real longest = step.parameters.longest;
  glm::vec4* points = step.state.points.data();
  const TetherParameters* derived = step.parameters.tethers.data();
  for (std::size_t block = layout.pin_blocks; block < layout.blocks; ++block) {
    for (const TetherBlock& tether : layout.tethers[block]) {
      for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
        glm::vec4* own = points + simd::Slot{block, lane}.index();
        const auto [position, inverse_mass] = load_points(own);
        const Vec3 span = position - gather(points, tether.pin, lane);
        const Real rest = load(derived->length, lane);
        const Real size = max(length(span), rest);
        const Real excess =
            max((size - rest) * load(derived->fraction, lane), size - rest * longest);
        store_points(position - span * (excess / max(size, 1e-18F)), inverse_mass, own);
      }
      ++derived;
    }
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
