#include "cloth/cloth_layout.hpp"

#include <algorithm>

#include "cloth/cloth_surface.hpp"
#include "model/point_search.hpp"

namespace flounce {
namespace {

/// Leaves out those no wider than a weld, and the back of a mesh that is modelled on both sides.
std::vector<glm::uvec3> welded_triangles(const ClothMesh& mesh, std::span<const Index> places) {
  std::vector<glm::uvec3> triangles;
  for (const ClothPiece& piece : mesh.pieces) {
    for (const glm::uvec3& own : piece.triangles) {
      const glm::uvec3 corners = own + piece.first_vertex;
      const glm::uvec3 triangle(places[corners.x], places[corners.y], places[corners.z]);
      const auto side = [&](int from, int to) {
        return glm::distance(mesh.rest_positions[triangle[from]],
                             mesh.rest_positions[triangle[to]]);
      };
      if (glm::length(doubled_area(mesh.rest_positions, triangle)) >
          weld_distance * std::max({side(0, 1), side(1, 2), side(2, 0)})) {
        triangles.push_back(triangle);
      }
    }
  }
  const auto corners_of = [](const glm::uvec3& triangle) {
    std::array corners{triangle.x, triangle.y, triangle.z};
    std::ranges::sort(corners);
    return corners;
  };
  std::ranges::stable_sort(triangles, {}, corners_of);
  triangles.erase(std::ranges::unique(triangles, {}, corners_of).begin(), triangles.end());
  return triangles;
}

/// A corner takes a triangle's area by its angle, so that a grid's particles weigh the same
/// whichever way its diagonals lie.
std::vector<float> areas_of(std::span<const glm::vec3> points,
                            std::span<const glm::uvec3> triangles) {
  std::vector<float> areas(points.size());
  for (const glm::uvec3& triangle : triangles) {
    const float doubled = glm::length(doubled_area(points, triangle));
    for (int corner = 0; corner < 3; ++corner) {
      const glm::vec3& point = points[triangle[corner]];
      const float angle = std::atan2(doubled, glm::dot(points[triangle[(corner + 1) % 3]] - point,
                                                       points[triangle[(corner + 2) % 3]] - point));
      areas[triangle[corner]] += doubled * angle / (2.0F * pi);
    }
  }
  return areas;
}

/// A vertex whose triangles all lack area would be left behind, so it joins another of their
/// corners.
void weld_strays(const ClothMesh& mesh, std::span<const float> areas, std::vector<Index>& places) {
  std::vector<Index> joined = places;
  for (const ClothPiece& piece : mesh.pieces) {
    for (const glm::uvec3& triangle : piece.triangles) {
      for (int pair = 0; pair < 9; ++pair) {
        const Index stray = places[piece.first_vertex + triangle[pair / 3]];
        const Index other = joined[places[piece.first_vertex + triangle[pair % 3]]];
        joined[stray] = areas[joined[stray]] == 0.0F && areas[other] > 0.0F ? other : joined[stray];
      }
    }
  }
  std::ranges::transform(places, places.begin(), [&](Index place) { return joined[place]; });
}

/// Appends the vertices in an order that keeps each block together in space, and fills the last.
void append_blocks(std::span<const Index> vertices, std::span<const glm::vec3> positions,
                   std::vector<Index>& lanes) {
  std::vector<glm::vec3> points;
  points.reserve(vertices.size());
  for (const Index vertex : vertices) {
    points.push_back(positions[vertex]);
  }
  for (const Index index : cluster_order(points, simd::block_size)) {
    lanes.push_back(vertices[index]);
  }
  while (lanes.size() % simd::block_size != 0) {
    lanes.push_back(lanes.back());
  }
}

}  // namespace

std::vector<Index> lay_out_cloth(const ClothSurface& surface, ClothLayout& layout) {
  const std::vector<glm::vec3>& positions = surface.mesh.rest_positions;
  std::vector<Index> places = weld(positions);
  layout.mesh = surface.mesh;
  layout.triangles = welded_triangles(surface.mesh, places);
  const std::vector<float> areas = areas_of(positions, layout.triangles);
  weld_strays(surface.mesh, areas, places);

  // A vertex on no triangle has nothing to hold it, so it stays with the animation.
  std::vector<bool> pinned(places.size());
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    pinned[places[vertex]] =
        pinned[places[vertex]] || surface.pinned[vertex] || areas[places[vertex]] == 0.0F;
  }
  std::array<std::vector<Index>, 2> pins_and_free;
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] == vertex) {
      pins_and_free[pinned[vertex] ? 0 : 1].push_back(vertex);
    }
    if (pinned[places[vertex]]) {
      layout.mesh.pinned.push_back(vertex);
    }
  }
  std::vector<Index> lanes;
  append_blocks(pins_and_free[0], positions, lanes);
  layout.pin_blocks = simd::blocks_for(lanes.size());
  append_blocks(pins_and_free[1], positions, lanes);
  layout.blocks = simd::blocks_for(lanes.size());

  std::vector<Index> particles(places.size(), no_index);
  for (const Index vertex : lanes) {
    const bool is_new = particles[vertex] == no_index;
    particles[vertex] = is_new ? static_cast<Index>(layout.rest.size()) : particles[vertex];
    layout.rest.push_back(positions[vertex]);
    layout.areas.push_back(is_new ? areas[vertex] : 0.0F);
  }
  for (glm::uvec3& triangle : layout.triangles) {
    triangle = {particles[triangle.x], particles[triangle.y], particles[triangle.z]};
  }
  layout.particle_triangles = triangles_by_corner(layout.triangles, layout.spare());
  lay_out_hinges(layout);

  const std::vector<glm::vec3> normals = lay_out_fans(layout);
  layout.vertex_particles.resize(simd::blocks_for(places.size()));
  layout.vertex_sides.resize(layout.vertex_particles.size());
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    const auto [block, lane] = simd::slot_of(vertex);
    const Index particle = layout.vertex_particles[block][lane] = particles[places[vertex]];
    layout.vertex_sides[block][lane] =
        glm::dot(normals[particle], surface.normals[vertex]) < 0.0F ? -1.0F : 1.0F;
  }
  return lanes;
}

}  // namespace flounce
