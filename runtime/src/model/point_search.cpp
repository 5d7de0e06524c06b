#include "model/point_search.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/bounding_box.hpp"
#include "base/math.hpp"

namespace flounce {
namespace {

constexpr std::size_t leaf_size = 8;

std::vector<Index> counting(std::size_t count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

/// Puts the `count` lowest along the points' longest axis first, and gives that axis.
int split(std::span<const glm::vec3> points, std::span<Index> order, std::size_t count) {
  BoundingBox box;
  for (const Index index : order) {
    box.include(points[index]);
  }
  const glm::vec3 size = box.sides();
  int axis = size.y > size.x ? 1 : 0;
  axis = size.z > size[axis] ? 2 : axis;
  std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(count), {},
                           [&](Index index) { return points[index][axis]; });
  return axis;
}

void cluster(std::span<const glm::vec3> points, std::span<Index> order, std::size_t group) {
  if (order.size() > group) {
    const std::size_t half = (order.size() + group - 1) / group / 2 * group;
    split(points, order, half);
    cluster(points, order.first(half), group);
    cluster(points, order.subspan(half), group);
  }
}

}  // namespace

std::vector<Index> cluster_order(std::span<const glm::vec3> points, std::size_t group) {
  std::vector<Index> order = counting(points.size());
  cluster(points, order, group);
  return order;
}

PointSearch::PointSearch(std::span<const glm::vec3> points)
    : points_(points), order_(counting(points.size())), axes_(points.size()) {
  build(0, points.size());
}

void PointSearch::build(std::size_t first, std::size_t end) {
  if (end - first > leaf_size) {
    const std::size_t middle = std::midpoint(first, end);
    axes_[middle] = split(points_, std::span(order_).subspan(first, end - first), middle - first);
    build(first, middle);
    build(middle + 1, end);
  }
}

template <typename Visit>
void PointSearch::search(std::size_t first, std::size_t end, const glm::vec3& place,
                         const float& radius, const Visit& visit) const {
  if (end - first <= leaf_size) {
    std::ranges::for_each(std::span(order_).subspan(first, end - first), visit);
    return;
  }
  const std::size_t middle = std::midpoint(first, end);
  const float above = place[axes_[middle]] - points_[order_[middle]][axes_[middle]];
  const bool is_above = above > 0.0F;
  search(is_above ? middle + 1 : first, is_above ? end : middle, place, radius, visit);
  if (std::abs(above) <= radius) {
    visit(order_[middle]);
    search(is_above ? first : middle + 1, is_above ? middle : end, place, radius, visit);
  }
}

void PointSearch::within(const glm::vec3& place, float radius, std::vector<Index>& found) const {
  found.clear();
  search(0, order_.size(), place, radius, [&](Index index) {
    if (length_squared(points_[index] - place) <= radius * radius) {
      found.push_back(index);
    }
  });
}

Index PointSearch::nearest(const glm::vec3& place) const {
  Index best = 0;
  float radius = std::numeric_limits<float>::infinity();
  search(0, order_.size(), place, radius, [&](Index index) {
    if (const float squared = length_squared(points_[index] - place); squared < radius * radius) {
      radius = std::sqrt(squared);
      best = index;
    }
  });
  return best;
}

}  // namespace flounce
