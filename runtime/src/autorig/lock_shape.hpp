#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/index_lists.hpp"

namespace flounce::rigging {

/// Where a surface is cut at one distance from its roots.
struct CrossSection {
  glm::vec3 middle{0.0F};
  float radius = 0.0F;  ///< The root mean square; m.
};

/// A connected surface that hangs from a body, measured along itself from where it is attached.
class LockShape {
 public:
  /// `core` is the middle of that body. The points must outlive it.
  LockShape(std::span<const glm::vec3> points, std::vector<glm::uvec3> triangles, Index seed,
            const glm::vec3& core);

  /// The points of the branch that has the seed, as far up as where it joins others or a scalp.
  [[nodiscard]] const std::vector<Index>& points() const { return branch_; }
  /// From the roots; m.
  [[nodiscard]] float distance_of(Index point) const { return distances_[point]; }
  [[nodiscard]] float start() const { return start_; }
  [[nodiscard]] float end() const { return end_; }

  /// Of the branch, at a distance between its start and its end.
  [[nodiscard]] CrossSection section_at(float distance) const;

 private:
  /// The points that are joined to the seed by way of those at least this far from the roots.
  [[nodiscard]] std::vector<Index> reach_from(Index seed, float least) const;
  void measure_from_roots(std::span<const Index> whole, const glm::vec3& core);
  void find_branch(Index seed);

  std::span<const glm::vec3> points_;
  std::vector<glm::uvec3> triangles_;
  IndexLists fans_;
  std::vector<float> distances_;
  std::vector<Index> branch_;  ///< Rising.
  float start_ = 0.0F;
  float end_ = 0.0F;
};

}  // namespace flounce::rigging
