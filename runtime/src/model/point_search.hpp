#pragma once

#include <glm/vec3.hpp>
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

  /// Replaces `found` with the points within `radius`, in no order.
  void within(const glm::vec3& place, float radius, std::vector<Index>& found) const;

  /// There must be a point.
  [[nodiscard]] Index nearest(const glm::vec3& place) const;

 private:
  /// Calls `visit` on every point that may lie within `radius`, which `visit` may shrink.
  template <typename Visit>
  void search(std::size_t first, std::size_t end, const glm::vec3& place, const float& radius,
              const Visit& visit) const;
  void build(std::size_t first, std::size_t end);

  std::span<const glm::vec3> points_;
  std::vector<Index> order_;  ///< The middle of each range splits it,
  std::vector<int> axes_;     ///< along this axis.
};

}  // namespace flounce
