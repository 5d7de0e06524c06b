#pragma once

#include <array>

#include "collision/collider.hpp"
#include "simd/blocks.hpp"

namespace flounce::testing {

/// A segment, and what the kernels' queries say of it.
struct LaneQuery {
  glm::vec3 from{0.0F};
  glm::vec3 to{0.0F};
  SurfacePoint at_start;
  float t = 0.0F;  ///< Of its closest approach.
  float least_distance = 0.0F;
};

using LaneQueries = std::array<LaneQuery, simd::block_size>;

/// Answers them all in lanes, on the chosen vector target.
void query_in_lanes(const Collider& collider, LaneQueries& queries);

/// Likewise, the barycentric coordinates of a triangle's point that is nearest to the origin.
[[nodiscard]] glm::vec3 nearest_barycentric_in_lanes(const glm::mat3& corners);

}  // namespace flounce::testing
