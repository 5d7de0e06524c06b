// The middle phase of self-collision: for pairs of particles that may meet, which of their
// triangles and edges do. Each lane has a pair. A triangle belongs to its corner that is nearest to
// the other particle, and two edges that cross to their ends that are nearer to the crossing.
#if defined(FLOUNCE_CLOTH_FOLD_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_FOLD_PAIRS_INL
#undef FLOUNCE_CLOTH_FOLD_PAIRS_INL
#else
#define FLOUNCE_CLOTH_FOLD_PAIRS_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "cloth/fan_inl.hpp"
#include "collision/triangle_inl.hpp"
#include "simd/records_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

class FoldPairs {
 public:
  FoldPairs(SelfContacts& contacts, const SelfContacts::Input& input)
      : contacts_(contacts), input_(input), points_(input.points.data()) {}

  HWY_INLINE void add(Index first, Index second) {
    ends_[0].particles[count_] = first;
    ends_[1].particles[count_] = second;
    if (++count_ == width) {
      flush();
    }
  }

  HWY_NOINLINE void flush() {
    const Real parting = length(gather(input_.travels.data(), ends_[0].particles, 0) -
                                gather(input_.travels.data(), ends_[1].particles, 0));
    for (std::uint32_t own = 0; load_star(ends_[0], own); own += most_edges) {
      for (std::uint32_t theirs = 0; load_star(ends_[1], theirs); theirs += most_edges) {
        if (theirs == 0) {
          pair_triangles(ends_[0], ends_[1], parting);
        }
        if (own == 0) {
          pair_triangles(ends_[1], ends_[0], parting);
        }
        pair_edges(ends_[0], ends_[1]);
      }
    }
    count_ = 0;
  }

 private:
  /// Only the pole of a fan has more edges, which are taken so many at a time.
  static constexpr std::uint32_t most_edges = 16;

  /// One particle of each pair, and the edges that leave it. A lane with fewer has some of no
  /// length.
  struct End {
    simd::Indices particles{};
    simd::Vectors position;
    std::size_t first_edge = 0;
    std::size_t edge_count = 0;
    std::array<simd::Indices, most_edges> neighbours{};
    std::array<simd::Vectors, most_edges> edges;
  };

  /// Loads the edges from `first` on. False if there are none left.
  HWY_INLINE bool load_star(End& end, std::uint32_t first) const {
    if (first > 0 && end.edge_count < most_edges) {
      return false;
    }
    const Vec3 position = gather(points_, end.particles, 0);
    store(position, end.position, 0);
    end.first_edge = first;
    end.edge_count = 0;
    for (std::uint32_t edge = first; edge < first + most_edges; edge += 4) {
      const IndexQuad spokes(input_.layout.spokes, end.particles, edge / 4);
      for (const simd::Indices& neighbours : spokes.indices) {
        if (!any(in_use() & differ(neighbours, end.particles))) {
          return true;
        }
        end.neighbours[end.edge_count] = neighbours;
        store(gather(points_, neighbours, 0) - position, end.edges[end.edge_count++], 0);
      }
    }
    return true;
  }

  [[nodiscard]] HWY_INLINE Mask in_use() const { return lanes_of((1U << count_) - 1U, 0); }

  HWY_INLINE void pair_triangles(const End& lone, const End& corner, Real parting) {
    const Real reach = parting + (2.0F * input_.cloth.thickness + input_.leeway);
    for_each_triangle_of(input_.layout, corner.particles, (1U << count_) - 1U,
                         [&](const Corners& corners, Mask lanes)
                             HWY_ATTR { pair_triangle(lone, corner, corners, lanes, reach); });
  }

  HWY_INLINE void pair_triangle(const End& lone, const End& corner, const Corners& corners,
                                Mask lanes, Real reach) {
    const Vec3 origin = load(lone.position, 0);
    const Vec3 to_own = load(corner.position, 0) - origin;
    const Mat3 seen = gather(points_, corners, origin);
    const Vec3 normal = cross(seen.y - seen.x, seen.z - seen.x);
    const Real height = dot(seen.x, normal);
    const Real nearest = min(dot(seen.x, seen.x), min(dot(seen.y, seen.y), dot(seen.z, seen.z)));
    lanes = lanes & !(nearest < dot(to_own, to_own)) &
            !(height * height > reach * reach * dot(normal, normal));
    if (!any(lanes)) {
      return;
    }
    const auto triangle_in = [&](std::size_t lane) {
      return glm::uvec3(corners[0][lane], corners[1][lane], corners[2][lane]);
    };
    // An edge pierces it if it ends beyond the plane, and is a sum of the ways to the corners.
    const Mat3 sides = cofactors(seen) * height;
    for (std::size_t edge = 0; edge < lone.edge_count; ++edge) {
      const Vec3 parts = load(lone.edges[edge], 0) * sides;
      const Mask pierces = (min(parts.x, min(parts.y, parts.z)) > 0.0F) &
                           (parts.x + parts.y + parts.z > height * height);
      for_each_lane(lanes & pierces, [&](std::size_t lane) {
        contacts_.mark_tangle(lone.particles[lane], lone.neighbours[edge][lane], triangle_in(lane));
      });
    }
    if (lone.first_edge > 0) {
      return;
    }
    const Vec3 weights = nearest_barycentric(seen);
    const Vec3 travel = gather(input_.travels.data(), lone.particles, 0);
    lanes =
        lanes & may_meet(seen * weights, gather(input_.travels.data(), corners, travel) * weights,
                         2.0F * input_.cloth.thickness);
    for_each_lane(lanes, [&](std::size_t lane) {
      contacts_.consider(
          lone.particles[lane], triangle_in(lane),
          {lane_of(weights, lane, 0), lane_of(weights, lane, 1), lane_of(weights, lane, 2)},
          input_);
    });
  }

  /// Whether two points that are so far apart, and will part by so much, come within `gap`.
  [[nodiscard]] HWY_INLINE Mask may_meet(const Vec3& apart, const Vec3& parting, float gap) const {
    return dot(apart, apart) <
           (gap + input_.leeway) * length(apart) + max(-dot(parting, apart), 0.0F);
  }

  HWY_INLINE void pair_edges(const End& first, const End& second) {
    const Vec3 apart = load(first.position, 0) - load(second.position, 0);
    for (std::size_t own = 0; own < first.edge_count; ++own) {
      const Vec3 one = load(first.edges[own], 0);
      const Real one_squared = dot(one, one);
      const Real one_lead = dot(one, apart);
      for (std::size_t theirs = 0; theirs < second.edge_count; ++theirs) {
        const Vec3 other = load(second.edges[theirs], 0);
        const Real other_squared = dot(other, other);
        const Real other_lead = dot(other, apart);
        const Real both = dot(one, other);
        const Real whole = one_squared * other_squared - both * both;
        const Real along_one = both * other_lead - other_squared * one_lead;
        const Real along_other = one_squared * other_lead - both * one_lead;
        const Mask cross_here = in_use() & (min(along_one, along_other) > 0.0F) &
                                !(max(along_one, along_other) > 0.5F * whole) &
                                (whole > 0.01F * one_squared * other_squared);
        if (any(cross_here)) {
          pair_crossing(first, own, second, theirs, cross_here, along_one / whole,
                        along_other / whole);
        }
      }
    }
  }

  HWY_INLINE void pair_crossing(const End& first, std::size_t own, const End& second,
                                std::size_t theirs, Mask lanes, Real along_first,
                                Real along_second) {
    const auto travel_of = [&](const End& end, std::size_t edge, Real t) HWY_ATTR {
      const Vec3 from = gather(input_.travels.data(), end.particles, 0);
      return from + (gather(input_.travels.data(), end.neighbours[edge], 0) - from) * t;
    };
    const Vec3 apart = load(first.position, 0) + load(first.edges[own], 0) * along_first -
                       (load(second.position, 0) + load(second.edges[theirs], 0) * along_second);
    const Vec3 parting =
        travel_of(first, own, along_first) - travel_of(second, theirs, along_second);
    for_each_lane(lanes & may_meet(apart, parting, input_.cloth.thickness), [&](std::size_t lane) {
      contacts_.consider({first.particles[lane], first.neighbours[own][lane],
                          second.particles[lane], second.neighbours[theirs][lane]},
                         {lane_of(along_first, lane), lane_of(along_second, lane)}, input_);
    });
  }

  SelfContacts& contacts_;
  const SelfContacts::Input& input_;
  const glm::vec4* points_;
  std::size_t count_ = 0;
  std::array<End, 2> ends_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
