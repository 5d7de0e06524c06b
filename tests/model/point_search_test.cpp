#include "model/point_search.hpp"

#include <gmock/gmock.h>

#include <glm/geometric.hpp>

namespace flounce {
namespace {

/// Four by four points a metre apart, row by row, so that every coordinate is tied.
std::vector<glm::vec3> lattice() {
  std::vector<glm::vec3> points;
  points.reserve(16);
  for (int index = 0; index < 16; ++index) {
    points.emplace_back(index % 4, index / 4, 0);
  }
  return points;
}

TEST(ClusterOrder, BreaksTiesByIndex) {
  EXPECT_THAT(cluster_order(lattice(), 4),
              ::testing::ElementsAre(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
  // Six are the first column, and the two lowest indices of the second.
  const std::vector<Index> order = cluster_order(lattice(), 6);
  EXPECT_THAT(std::vector(order.begin(), order.begin() + 6),
              ::testing::ElementsAre(0, 1, 4, 5, 8, 12));
}

TEST(PointSearch, AgreesWithTryingEveryPoint) {
  const std::vector<glm::vec3> points = lattice();
  const PointSearch search(points);
  std::vector<Index> found;
  for (Index center = 0; center < points.size(); ++center) {
    std::vector<Index> expected;
    for (Index other = 0; other < points.size(); ++other) {
      if (glm::distance(points[center], points[other]) <= 2.0F) {
        expected.push_back(other);
      }
    }
    search.within(points[center], 2.0F, found);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(search.nearest(points[center] + 0.25F), center);
  }
  PointSearch({}).within(points[0], 1.0F, found);
  EXPECT_TRUE(found.empty());
}

}  // namespace
}  // namespace flounce
