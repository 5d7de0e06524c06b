#include "cloth/surface_graph.hpp"

#include <algorithm>
#include <tuple>

#include "base/argsort.hpp"
#include "cloth/cloth_layout.hpp"
#include "collision/geodesics.hpp"

namespace flounce {

SurfaceGraph::SurfaceGraph(const ClothSurface& surface, const WeldedSurface& welded)
    : surface_(surface),
      welded_(welded),
      triangles_(welded.triangles),
      under_(points().size(), no_index),
      piece_areas_(points().size()),
      is_held_(points().size()) {
  std::erase_if(triangles_, [&](const glm::uvec3& corners) {
    return is_pinned(corners.x) && is_pinned(corners.y) && is_pinned(corners.z);
  });
  DisjointSets pieces(points().size(), triangles_);
  const std::vector<float> areas = areas_of(points(), triangles_);
  std::vector<Index> pins;
  for (Index place = 0; place < areas.size(); ++place) {
    const Index piece = pieces_.emplace_back(pieces.find(place));
    if (areas[place] > 0.0F) {
      order_.push_back(place);
      area_ += areas[place];
      piece_areas_[piece] += areas[place];
      if (is_pinned(place)) {
        is_held_[piece] = true;
        pins.push_back(place);
      }
    }
  }
  for (const glm::uvec3& corners : triangles_) {
    for (int corner = 0; corner < 3; ++corner) {
      const Index next = corners[(corner + 1) % 3];
      links_.insert(links_.end(), {{corners[corner], next}, {next, corners[corner]}});
    }
  }
  std::ranges::sort(links_);
  links_.erase(std::ranges::unique(links_).begin(), links_.end());
  neighbours_ = IndexLists(points().size(), links_);

  const IndexLists fans = triangles_by_corner(triangles_, points().size());
  const std::vector<bool> is_feature = find_features(fans);
  const std::vector<float> from_pins = distances_along_edges(points(), triangles_, fans, pins);
  sort_by(order_, [&](Index place) {
    const Index piece = pieces_[place];
    return std::tuple(!is_held_[piece], -piece_areas_[piece], piece, !is_pinned(place),
                      !is_feature[place], -from_pins[place], place);
  });
}

std::size_t SurfaceGraph::free_count() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(order_, [&](Index place) { return !is_pinned(place); }));
}

bool SurfaceGraph::has_loose_piece() const {
  return is_held(pieces_[order_.front()]) && !is_held(pieces_[order_.back()]);
}

/// The ends of each edge that has no triangle going smoothly on from another.
std::vector<bool> SurfaceGraph::find_features(const IndexLists& fans) const {
  constexpr float cosine_of_crease = 0.3F;
  std::vector<bool> is_feature(points().size());
  std::vector<glm::vec3> normals;
  for (const auto& [from, to] : links_) {
    normals.clear();
    for (const Index triangle : fans[from].size() <= fans[to].size() ? fans[from] : fans[to]) {
      const glm::uvec3& corners = triangles_[triangle];
      if (glm::any(glm::equal(corners, glm::uvec3(from))) &&
          glm::any(glm::equal(corners, glm::uvec3(to)))) {
        const Index far = corners.x + corners.y + corners.z - from - to;
        normals.push_back(glm::normalize(doubled_area(points(), {from, to, far})));
      }
    }
    is_feature[from] = is_feature[from] || normals.size() != 2 ||
                       -glm::dot(normals[0], normals[1]) < cosine_of_crease;
  }
  return is_feature;
}

/// In the sampling order.
bool SurfaceGraph::is_larger(Index piece, Index other) const {
  return std::tuple(!is_held_[piece], -piece_areas_[piece], piece) <
         std::tuple(!is_held_[other], -piece_areas_[other], other);
}

/// The two sides of a slit lie edge to edge, and so are not stacked.
Index SurfaceGraph::place_stacked_with(Index place, const TriangleTree& tree,
                                       const TriangleTree::Pose& pose, float reach,
                                       Wall wall) const {
  constexpr float least_likeness = 0.6F;
  constexpr float least_cosine = 0.8F;  // Between the way there and the wall's normal.
  const glm::vec3& point = points()[place];
  const auto corner_of = [&](const TrianglePoint& found) {
    const glm::vec3& weights = found.barycentric;
    const int heaviest = weights.x >= std::max(weights.y, weights.z) ? 0
                         : weights.y >= weights.z                    ? 1
                                                                     : 2;
    return triangles_[found.triangle][heaviest];
  };
  const TrianglePoint found = tree.nearest(pose, point, reach, [&](const TrianglePoint& near) {
    const glm::uvec3& corners = triangles_[near.triangle];
    const glm::vec3 face = doubled_area(points(), corners);
    return (wall == Wall::own_piece ? pieces_[corners.x] == pieces_[place]
                                    : is_larger(pieces_[corners.x], pieces_[place])) &&
           !glm::any(glm::equal(corners, glm::uvec3(place))) &&
           std::abs(glm::dot(point - points()[corners.x], face)) >=
               least_cosine * near.distance * glm::length(face) &&
           surface_.weights[place].likeness(surface_.weights[corner_of(near)]) > least_likeness;
  });
  return found.triangle == no_index ? no_index : corner_of(found);
}

float SurfaceGraph::find_stacks(float spacing) {
  const TriangleTree tree(triangles_, points());
  TriangleTree::Pose pose;
  tree.refit(points(), pose);
  constexpr float own_reach = 0.4F;  // In spacings.
  const std::vector<float> areas = areas_of(points(), triangles_);
  float spare = 0.0F;
  for (const Index place : order_) {
    under_[place] = place_stacked_with(place, tree, pose, spacing, Wall::larger_piece);
    if (under_[place] != no_index) {
      spare += areas[place];
    } else if (const Index other =
                   place_stacked_with(place, tree, pose, own_reach * spacing, Wall::own_piece);
               other != no_index) {
      links_.insert(links_.end(), {{place, other}, {other, place}});
      spare += areas[place] / 2.0F;
    }
  }
  neighbours_ = IndexLists(points().size(), links_);
  return spare / area_;
}

}  // namespace flounce
