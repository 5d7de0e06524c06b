#include "cloth/welded_surface.hpp"

#include <algorithm>
#include <map>

#include "base/argsort.hpp"
#include "base/portable_math.hpp"
#include "cloth/cloth_layout.hpp"

namespace flounce {
namespace {

/// Panels that touch at rest but are skinned apart are not sewn together.
std::vector<Index> weld_alike(const ClothSurface& surface) {
  constexpr float least_likeness = 0.9F;
  std::vector<Index> places = weld(surface.mesh.rest_positions);
  std::map<Index, std::vector<Index>> others;  // At the same position.
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    const auto is_alike = [&](Index place) {
      return place == vertex ||
             surface.weights[vertex].likeness(surface.weights[place]) > least_likeness;
    };
    if (!is_alike(places[vertex])) {
      std::vector<Index>& apart = others[places[vertex]];
      const auto found = std::ranges::find_if(apart, is_alike);
      places[vertex] = found != apart.end() ? *found : apart.emplace_back(vertex);
    }
  }
  return places;
}

/// A vertex whose triangles all lack area would be left behind, so it joins another of their
/// corners.
void weld_strays(std::span<const glm::uvec3> triangles, std::span<const float> areas,
                 std::vector<Index>& places) {
  std::vector<Index> joined = places;
  for (const glm::uvec3& triangle : triangles) {
    for (int pair = 0; pair < 9; ++pair) {
      const Index stray = places[triangle[pair / 3]];
      const Index other = joined[places[triangle[pair % 3]]];
      joined[stray] = areas[joined[stray]] == 0.0F && areas[other] > 0.0F ? other : joined[stray];
    }
  }
  std::ranges::transform(places, places.begin(), [&](Index place) { return joined[place]; });
}

}  // namespace

void drop_needless_triangles(std::span<const glm::vec3> points,
                             std::vector<glm::uvec3>& triangles) {
  std::erase_if(triangles, [&](const glm::uvec3& triangle) {
    const auto side = [&](int from, int to) {
      return glm::distance(points[triangle[from]], points[triangle[to]]);
    };
    return !(glm::length(doubled_area(points, triangle)) >
             weld_distance * std::max({side(0, 1), side(1, 2), side(2, 0)}));
  });
  const auto corners_of = [](const glm::uvec3& triangle) {
    std::array corners{triangle.x, triangle.y, triangle.z};
    std::ranges::sort(corners);
    return corners;
  };
  sort_by(triangles, corners_of);
  triangles.erase(std::ranges::unique(triangles, {}, corners_of).begin(), triangles.end());
}

// A corner takes a triangle's area by its angle, so that a grid's particles weigh the same
// whichever way its diagonals lie.
std::vector<float> areas_of(std::span<const glm::vec3> points,
                            std::span<const glm::uvec3> triangles) {
  std::vector<float> areas(points.size());
  for (const glm::uvec3& triangle : triangles) {
    const float doubled = glm::length(doubled_area(points, triangle));
    for (int corner = 0; corner < 3; ++corner) {
      const glm::vec3& point = points[triangle[corner]];
      const float angle =
          portable::atan2(doubled, glm::dot(points[triangle[(corner + 1) % 3]] - point,
                                            points[triangle[(corner + 2) % 3]] - point));
      areas[triangle[corner]] += doubled * angle / (2.0F * pi);
    }
  }
  return areas;
}

WeldedSurface weld_surface(const ClothSurface& surface) {
  WeldedSurface welded{weld_alike(surface)};
  std::vector<Index>& places = welded.places;
  for (const glm::uvec3& corners : surface.triangles) {
    welded.triangles.emplace_back(places[corners.x], places[corners.y], places[corners.z]);
  }
  drop_needless_triangles(surface.mesh.rest_positions, welded.triangles);
  const std::vector<float> areas = areas_of(surface.mesh.rest_positions, welded.triangles);
  weld_strays(surface.triangles, areas, places);
  welded.pinned.resize(places.size());
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    const Index place = places[vertex];
    welded.pinned[place] = welded.pinned[place] || surface.pinned[vertex] || areas[place] == 0.0F;
  }
  return welded;
}

}  // namespace flounce
