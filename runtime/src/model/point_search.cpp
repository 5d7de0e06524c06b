#include "model/point_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nanoflann.hpp>
#include <numeric>

#include "base/bounding_box.hpp"

namespace flounce {
namespace {

/// Splits at the median of the longest axis until a group is left. Ties go by index, and so does
/// each group, since nth_element leaves both to the standard library.
void cluster(std::span<const glm::vec3> points, std::span<Index> order, std::size_t group) {
  if (order.size() <= group) {
    std::ranges::sort(order);
    return;
  }
  BoundingBox box;
  for (const Index index : order) {
    box.include(points[index]);
  }
  const glm::vec3 size = box.sides();
  int axis = size.y > size.x ? 1 : 0;
  axis = size.z > size[axis] ? 2 : axis;
  const std::size_t half = (order.size() + group - 1) / group / 2 * group;
  std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](Index index) { return std::pair(points[index][axis], index); });
  cluster(points, order.first(half), group);
  cluster(points, order.subspan(half), group);
}

// NOLINTBEGIN(readability-identifier-naming): nanoflann names these functions.

struct PointCloud {
  std::span<const glm::vec3> points;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t index, std::size_t axis) const {
    return points[index][static_cast<int>(axis)];
  }
  static bool kdtree_get_bbox(auto& /*box*/) { return false; }
};

/// Takes every point that is nearer than a bound.
struct PointsWithin {
  float squared_bound;  ///< m².
  std::vector<Index>& found;

  [[nodiscard]] float worstDist() const { return squared_bound; }
  static bool full() { return true; }
  static void sort() {}
  bool addPoint(float /*squared_distance*/, Index index) {
    found.push_back(index);
    return true;
  }
};

// NOLINTEND(readability-identifier-naming)

}  // namespace

std::vector<Index> cluster_order(std::span<const glm::vec3> points, std::size_t group) {
  std::vector<Index> order(points.size());
  std::iota(order.begin(), order.end(), Index{0});
  cluster(points, order, group);
  return order;
}

// nanoflann partitions with code of its own, so its tree is the same on any standard library.
struct PointSearch::Tree {
  explicit Tree(std::span<const glm::vec3> points) : cloud{points}, index(3, cloud) {}

  PointCloud cloud;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, PointCloud>, PointCloud,
                                      3, Index>
      index;
};

PointSearch::PointSearch(std::span<const glm::vec3> points)
    : tree_(std::make_shared<const Tree>(points)) {}

void PointSearch::within(const glm::vec3& place, float radius, std::vector<Index>& found) const {
  found.clear();
  PointsWithin result{std::nextafter(radius * radius, std::numeric_limits<float>::infinity()),
                      found};
  tree_->index.findNeighbors(result, &place.x, {});
  std::ranges::sort(found);
}

Index PointSearch::nearest(const glm::vec3& place) const {
  Index best = 0;
  float squared_distance = 0.0F;
  tree_->index.knnSearch(&place.x, 1, &best, &squared_distance);
  return best;
}

}  // namespace flounce
