#pragma once

#include <span>
#include <vector>

#include "base/bounding_box.hpp"
#include "base/index_range.hpp"
#include "base/math.hpp"

namespace flounce {

/// The point of a triangle that is nearest to some place.
struct TrianglePoint {
  Index triangle = no_index;
  glm::vec3 barycentric{0.0F};
  float distance = std::numeric_limits<float>::infinity();  ///< m.
};

/// A bounding volume hierarchy over triangles that deform. Its shape is chosen once, by median
/// splits, and only its boxes are refitted to a pose.
class TriangleTree {
 public:
  /// The triangles on some points, and a box for each node.
  struct Pose {
    std::span<const glm::vec3> points;
    std::vector<BoundingBox> boxes;
  };

  TriangleTree() = default;
  TriangleTree(std::vector<glm::uvec3> triangles, std::span<const glm::vec3> points);

  /// In the order in which they were given.
  [[nodiscard]] const std::vector<glm::uvec3>& triangles() const { return triangles_; }

  /// The points must outlive the pose.
  void refit(std::span<const glm::vec3> points, Pose& pose) const;

  [[nodiscard]] glm::mat3 corners(const Pose& pose, Index triangle) const {
    const glm::uvec3& own = triangles_[triangle];
    return {pose.points[own.x], pose.points[own.y], pose.points[own.z]};
  }

  /// Calls `visit(triangle)` for each one in a leaf whose box meets this box.
  template <typename Visit>
  void for_each_near(const Pose& pose, const BoundingBox& box, const Visit& visit,
                     Index node = 0) const {
    if (nodes_.empty() || !pose.boxes[node].meets(box)) {
      return;
    }
    if (nodes_[node].second == no_index) {
      for (const Index at : nodes_[node].range.indices()) {
        visit(order_[at]);
      }
    } else {
      for_each_near(pose, box, visit, node + 1);
      for_each_near(pose, box, visit, nodes_[node].second);
    }
  }

  /// Calls `visit(own, other)` for each pair of triangles whose leaves' boxes meet.
  template <typename Visit>
  void for_each_pair(const Pose& pose, const TriangleTree& other, const Pose& other_pose,
                     const Visit& visit, Index node = 0, Index other_node = 0) const {
    if (nodes_.empty() || other.nodes_.empty() ||
        !pose.boxes[node].meets(other_pose.boxes[other_node])) {
      return;
    }
    const Node& own = nodes_[node];
    const Node& theirs = other.nodes_[other_node];
    if (own.second == no_index && theirs.second == no_index) {
      for (const Index first : own.range.indices()) {
        for (const Index second : theirs.range.indices()) {
          visit(order_[first], other.order_[second]);
        }
      }
    } else if (theirs.second == no_index ||
               (own.second != no_index &&
                length_squared(pose.boxes[node].sides()) >
                    length_squared(other_pose.boxes[other_node].sides()))) {
      for_each_pair(pose, other, other_pose, visit, node + 1, other_node);
      for_each_pair(pose, other, other_pose, visit, own.second, other_node);
    } else {
      for_each_pair(pose, other, other_pose, visit, node, other_node + 1);
      for_each_pair(pose, other, other_pose, visit, node, theirs.second);
    }
  }

  [[nodiscard]] TrianglePoint point_on(const Pose& pose, Index triangle,
                                       const glm::vec3& place) const;

  /// The nearest point within `reach` for which `accepts(point)`, or one with no triangle.
  template <typename Accepts>
  [[nodiscard]] TrianglePoint nearest(const Pose& pose, const glm::vec3& place, float reach,
                                      const Accepts& accepts) const {
    TrianglePoint best{.distance = reach};
    if (!nodes_.empty()) {
      search(pose, place, accepts, 0, best);
    }
    return best;
  }

 private:
  /// A node's first child comes straight after it.
  struct Node {
    IndexRange range;         ///< Of `order_`.
    Index second = no_index;  ///< no_index for a leaf.
  };

  void split(IndexRange range, std::span<const glm::vec3> centres);

  template <typename Accepts>
  void search(const Pose& pose, const glm::vec3& place, const Accepts& accepts, Index node,
              TrianglePoint& best) const {
    const auto distance_to = [&](Index each) { return pose.boxes[each].distance_to(place); };
    if (distance_to(node) >= best.distance) {
      return;
    }
    if (const Index second = nodes_[node].second; second != no_index) {
      const bool first_is_nearer = distance_to(node + 1) <= distance_to(second);
      search(pose, place, accepts, first_is_nearer ? node + 1 : second, best);
      search(pose, place, accepts, first_is_nearer ? second : node + 1, best);
      return;
    }
    for (const Index at : nodes_[node].range.indices()) {
      const TrianglePoint point = point_on(pose, order_[at], place);
      best = point.distance < best.distance && accepts(point) ? point : best;
    }
  }

  std::vector<glm::uvec3> triangles_;
  std::vector<Index> order_;
  std::vector<Node> nodes_;
};

}  // namespace flounce
