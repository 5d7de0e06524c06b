#include "autorig/lock_shape.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "collision/geodesics.hpp"

namespace flounce::rigging {

LockShape::LockShape(std::span<const glm::vec3> points, std::vector<glm::uvec3> triangles,
                     Index seed, const glm::vec3& core)
    : points_(points),
      triangles_(std::move(triangles)),
      fans_(triangles_by_corner(triangles_, points.size())),
      distances_(points.size()) {
  measure_from_roots(reach_from(seed, 0.0F), core);
  find_branch(seed);
}

std::vector<Index> LockShape::reach_from(Index seed, float least) const {
  std::vector<bool> is_reached(points_.size());
  is_reached[seed] = true;
  std::vector<Index> reached{seed};
  for (std::size_t index = 0; index < reached.size(); ++index) {
    for (const Index triangle : fans_[reached[index]]) {
      for (int corner = 0; corner < 3; ++corner) {
        if (const Index next = triangles_[triangle][corner];
            !is_reached[next] && distances_[next] >= least) {
          is_reached[next] = true;
          reached.push_back(next);
        }
      }
    }
  }
  std::ranges::sort(reached);
  return reached;
}

// The roots are what is near the core and high up: a fringe is as near at the brow as at the crown.
void LockShape::measure_from_roots(std::span<const Index> whole, const glm::vec3& core) {
  const auto looseness = [&](Index point) {
    return glm::distance(points_[point], core) - 0.7F * points_[point].y;
  };
  const auto [tightest, loosest] = std::ranges::minmax(whole, {}, looseness);
  const glm::vec3 root = points_[tightest];
  const float span = glm::distance(root, points_[loosest]);
  const float limit = std::lerp(looseness(tightest), looseness(loosest), 0.03F);
  std::vector<Index> roots;
  for (const Index point : whole) {
    // The far side of a thick root is root too.
    const bool is_beside = glm::distance(points_[point], root) < 0.1F * span &&
                           points_[point].y > root.y - 0.01F * span;
    if (looseness(point) <= limit || is_beside) {
      roots.push_back(point);
    }
  }
  distances_ = distances_along_edges(points_, triangles_, fans_, roots);
}

// It grows from the seed toward the roots, until a step would take in far more than its share.
void LockShape::find_branch(Index seed) {
  constexpr float steps = 12.0F;
  constexpr float sudden_growth = 3.5F;
  constexpr float shortest = 0.3F;  // Of the way from the roots; anything less is a split end.
  const auto area_of = [&](std::span<const Index> branch) {
    float area = 0.0F;
    for (const Index point : branch) {
      for (const Index triangle : fans_[point]) {
        const glm::uvec3& corners = triangles_[triangle];
        area += glm::length(glm::cross(points_[corners.y] - points_[corners.x],
                                       points_[corners.z] - points_[corners.x]));
      }
    }
    return area;
  };
  const auto take = [&](std::vector<Index> branch, float start) {
    branch_ = std::move(branch);
    start_ = start;
    end_ = distances_[std::ranges::max(branch_, {}, [&](Index at) { return distances_[at]; })];
  };
  take(reach_from(seed, distances_[seed]), distances_[seed]);
  while (start_ > 0.0F) {
    const float step = end_ / steps;
    const float higher = std::max(start_ - step, 0.0F);
    std::vector<Index> grown = reach_from(seed, higher);
    const float area = area_of(branch_);
    const float length = end_ - start_;
    if (length > shortest * end_ && area_of(grown) - area > sudden_growth * area * step / length) {
      return;
    }
    take(std::move(grown), higher);
  }
}

CrossSection LockShape::section_at(float distance) const {
  const float level = std::clamp(distance, std::lerp(start_, end_, 0.001F), 0.999F * end_);
  const auto is_beyond = [&](Index point) { return distances_[point] > level; };
  std::vector<std::pair<glm::vec3, float>> cuts;  // The middle of each line, and its length.
  float length = 0.0F;
  CrossSection section;
  for (const glm::uvec3& corners : triangles_) {
    std::vector<glm::vec3> ends;
    for (int corner = 0; corner < 3; ++corner) {
      const Index a = corners[corner];
      const Index b = corners[(corner + 1) % 3];
      if (is_beyond(a) != is_beyond(b) &&
          std::ranges::binary_search(branch_, is_beyond(a) ? a : b)) {
        ends.push_back(glm::mix(points_[a], points_[b],
                                (level - distances_[a]) / (distances_[b] - distances_[a])));
      }
    }
    if (ends.size() == 2) {
      const auto [middle, own] =
          cuts.emplace_back((ends[0] + ends[1]) / 2.0F, glm::distance(ends[0], ends[1]) + 1e-9F);
      length += own;
      section.middle += (middle - section.middle) * (own / length);
    }
  }
  for (const auto& [middle, own] : cuts) {
    section.radius += length_squared(middle - section.middle) * own / length;
  }
  section.radius = std::sqrt(section.radius);
  return section;
}

}  // namespace flounce::rigging
