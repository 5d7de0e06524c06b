#include <gtest/gtest.h>

#include "collision/lanes.hpp"

namespace flounce::testing {
namespace {

TEST(Triangle, ItsNearestPointIsOnItsFaceAnEdgeOrACorner) {
  const glm::mat3 corners({0.0F, 0.0F, 0.0F}, {2.0F, 0.0F, 0.0F}, {0.0F, 2.0F, 0.0F});
  using Case = std::pair<glm::vec3, glm::vec3>;
  for (const auto& [point, nearest] :
       {Case{{0.5F, 0.25F, 3}, {0.5F, 0.25F, 0}}, Case{{0.5F, -1, -1}, {0.5F, 0, 0}},
        Case{{-1, 1.5F, 1}, {0, 1.5F, 0}}, Case{{2, 1, 0}, {1.5F, 0.5F, 0}},
        Case{{-1, -1, 1}, {0, 0, 0}}, Case{{4, 1, 1}, {2, 0, 0}}, Case{{-1, 3, 0}, {0, 2, 0}}}) {
    const glm::vec3 weights =
        nearest_barycentric_in_lanes(corners - glm::mat3(point, point, point));
    EXPECT_LT(glm::distance(corners * weights, nearest), 1e-6F);
    EXPECT_NEAR(weights.x + weights.y + weights.z, 1.0F, 1e-6F);
  }
}

}  // namespace
}  // namespace flounce::testing
