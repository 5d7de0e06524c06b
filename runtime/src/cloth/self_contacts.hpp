#pragma once

#include "cloth/cloth_parameters.hpp"

namespace flounce {

/// What has pushed each particle in a substep, other than a solid on the particle itself. Its
/// friction is taken from these last of all.
struct Grips {
  simd::PointTable pushes;  ///< Their sum.
  /// The moves of what gave them, summed by their sizes; and those sizes.
  simd::PointTable carries;
  simd::PointTable supports;  ///< In a heap, what solids did to it in the substep before.
};

/// Keeps each particle of a cloth two thicknesses from its other triangles, and each edge one from
/// its other edges. Pairs are found as a step begins, each with the plane that then parts them, so
/// a particle cannot come out on the wrong side.
class SelfContacts {
 public:
  /// Only this allocates.
  void reserve(const ClothLayout& layout);

  void clear();

  /// What a step begins with. `travels` holds how far each particle is expected to go in it.
  struct Input {
    const ClothLayout& layout;
    const ClothParameters& cloth;
    const simd::PointTable& points;
    const simd::PointTable& travels;
    float leeway;  ///< Beyond its gap, how near a pair must be expected to come; m.
  };

  /// Pairs a particle and the point of a triangle that it may meet, unless they are as near at
  /// rest.
  void consider(Index particle, const glm::uvec3& triangle, const glm::vec3& barycentric,
                const Input& input);
  /// Likewise two edges, by their ends and how far along each they cross.
  void consider(const glm::uvec4& ends, const glm::vec2& along, const Input& input);

  /// An edge has pierced a triangle, unless they share a corner.
  void mark_tangle(Index from, Index to, const glm::uvec3& triangle);

  /// Call it once all are considered. Where the cloth has come through itself, a pair would hold it
  /// on the wrong side and wind ever more of it into a knot. Those are let go, to slide apart.
  void release_tangles();

  /// `starts` holds the points as the substep began.
  void solve(const ClothParameters& cloth, simd::PointTable& points,
             const simd::PointTable& starts) const;

  /// For a heap that is all but still. Folds that took turns to grip each other would creep, so the
  /// pushes are left in `grips`, for each particle to hold itself still by.
  void settle(const ClothParameters& cloth, simd::PointTable& points,
              const simd::PointTable& starts, Grips& grips) const;

 private:
  struct Pair {
    glm::uvec4 particles{0U};  ///< A triangle's and a lone one, or two edges'.
    glm::vec4 weights{0.0F};   ///< Their sum by these is the way from one side to the other.
    glm::vec3 normal{0.0F};
    float gap = 0.0F;             ///< m.
    float effective_mass = 0.0F;  ///< 1 / Σ weight² · inverse mass.
  };

  template <typename RestDistance>
  void add(Pair pair, const Input& input, const RestDistance& rest_distance);

  /// Calls `move(pair, push, slide)` for each pair that is too close.
  template <typename Move>
  void for_each_touching(const ClothParameters& cloth, const simd::PointTable& points,
                         const simd::PointTable& starts, const Move& move) const;

  std::vector<Pair> pairs_;
  std::vector<bool> is_tangled_;  ///< For each particle.
};

}  // namespace flounce
