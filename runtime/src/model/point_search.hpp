#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <vector>

#include "flounce/index.hpp"

namespace flounce {

/// Indices of the points, in an order where each run of `group` lies close together.
[[nodiscard]] std::vector<Index> cluster_order(std::span<const glm::vec3> points,
                                               std::size_t group);

/// Finds points near a place: a k-d tree. The points must outlive it, and not move.
class PointSearch {
 public:
  explicit PointSearch(std::span<const glm::vec3> points);

  /// Replaces `found` with the points within `radius`, in order of index.
  void within(const glm::vec3& place, float radius, std::vector<Index>& found) const;

  /// There must be a point.
  [[nodiscard]] Index nearest(const glm::vec3& place) const;

 private:
  struct Tree;

  std::shared_ptr<const Tree> tree_;
};

}  // namespace flounce
