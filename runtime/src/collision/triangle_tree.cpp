#include "collision/triangle_tree.hpp"

#include <algorithm>
#include <numeric>

#include "collision/triangle.hpp"

namespace flounce {

TriangleTree::TriangleTree(std::vector<glm::uvec3> triangles, std::span<const glm::vec3> points)
    : triangles_(std::move(triangles)), order_(triangles_.size()) {
  std::iota(order_.begin(), order_.end(), Index{0});
  std::vector<glm::vec3> centres;
  centres.reserve(triangles_.size());
  for (const glm::uvec3& corners : triangles_) {
    const glm::vec3 sum = points[corners.x] + points[corners.y] + points[corners.z];
    centres.push_back(is_finite(sum) ? sum : glm::vec3(0.0F));
  }
  if (!triangles_.empty()) {
    split({0, static_cast<Index>(order_.size())}, centres);
  }
}

void TriangleTree::split(IndexRange range, std::span<const glm::vec3> centres) {
  constexpr std::size_t leaf_size = 2;
  const std::size_t node = nodes_.size();
  nodes_.push_back({range});
  const std::span own = std::span(order_).subspan(range.begin, range.size());
  if (own.size() <= leaf_size) {
    std::ranges::sort(own);  // The same with any standard library.
    return;
  }
  BoundingBox box;
  for (const Index triangle : own) {
    box.include(centres[triangle]);
  }
  const glm::vec3 sides = box.sides();
  const int axis = sides.x == box.longest_side() ? 0 : sides.y == box.longest_side() ? 1 : 2;
  const auto half = static_cast<Index>((own.size() / leaf_size + 1) / 2 * leaf_size);
  std::ranges::nth_element(own, own.begin() + half, {}, [&](Index triangle) {
    return std::pair(centres[triangle][axis], triangle);
  });
  split({range.begin, range.begin + half}, centres);
  nodes_[node].second = static_cast<Index>(nodes_.size());
  split({range.begin + half, range.end}, centres);
}

void TriangleTree::refit(std::span<const glm::vec3> points, Pose& pose) const {
  pose.points = points;
  pose.boxes.resize(nodes_.size());
  for (std::size_t node = nodes_.size(); node-- > 0;) {
    BoundingBox box;
    if (const Index second = nodes_[node].second; second != no_index) {
      box = pose.boxes[node + 1];
      box.include(pose.boxes[second].low);
      box.include(pose.boxes[second].high);
    } else {
      for (const Index at : nodes_[node].range.indices()) {
        for (int corner = 0; corner < 3; ++corner) {
          box.include(points[triangles_[order_[at]][corner]]);
        }
      }
    }
    pose.boxes[node] = box;
  }
}

TrianglePoint TriangleTree::point_on(const Pose& pose, Index triangle,
                                     const glm::vec3& place) const {
  const glm::mat3 seen = corners(pose, triangle) - glm::mat3(place, place, place);
  const glm::vec3 barycentric = nearest_barycentric(seen);
  return {triangle, barycentric, glm::length(seen * barycentric)};
}

}  // namespace flounce
