#include "cloth/cloth_layout.hpp"

#include <algorithm>

#include "cloth/proxy.hpp"
#include "model/point_search.hpp"

namespace flounce {
namespace {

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

/// Gives a vertex for each lane of each block. Without a proxy, every place is a particle.
std::vector<Index> order_particles(std::span<const glm::vec3> positions,
                                   const WeldedSurface& welded, std::span<const float> areas,
                                   bool has_proxy, ClothLayout& layout) {
  std::array<std::vector<Index>, 2> pins_and_free;
  for (Index vertex = 0; vertex < positions.size(); ++vertex) {
    if (has_proxy ? areas[vertex] > 0.0F : welded.places[vertex] == vertex) {
      pins_and_free[welded.pinned[vertex] ? 0 : 1].push_back(vertex);
    }
  }
  std::vector<Index> lanes;
  append_blocks(pins_and_free[0], positions, lanes);
  layout.pin_blocks = simd::blocks_for(lanes.size());
  append_blocks(pins_and_free[1], positions, lanes);
  layout.blocks = simd::blocks_for(lanes.size());
  return lanes;
}

/// Each vertex is drawn at a particle. `particles` has one for each place.
void draw_at_particles(const ClothSurface& surface, std::span<const Index> places,
                       std::span<const Index> particles, ClothLayout& layout) {
  layout.vertex_sides.resize(layout.vertex_particles.size());
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    const auto [block, lane] = simd::slot_of(vertex);
    const Index particle = layout.vertex_particles[block][lane] = particles[places[vertex]];
    layout.vertex_sides[block][lane] =
        glm::dot(layout.normals[particle], surface.normals[vertex]) < 0.0F ? -1.0F : 1.0F;
  }
}

/// Each vertex rides a triangle of the proxy, or else the skin.
void draw_on_proxy(const ClothSurface& surface, std::span<const Index> places,
                   const ClothProxy& proxy, std::span<const Index> particles, ClothLayout& layout) {
  layout.drawn.resize(layout.vertex_particles.size());
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    const auto [block, lane] = simd::slot_of(vertex);
    DrawnBlock& drawn = layout.drawn[block];
    drawn.normal.set(lane, surface.normals[vertex]);
    const std::optional<SurfaceAttachment>& attachment = proxy.attachments[places[vertex]];
    if (!attachment) {
      drawn.skinned_lanes |= 1U << lane;
      continue;
    }
    drawn.riding_lanes |= 1U << lane;
    const glm::vec3 face = doubled_area(surface.mesh.rest_positions, attachment->vertices);
    const float height = std::abs(glm::dot(attachment->offset, glm::normalize(face)));
    for (int corner = 0; corner < 3; ++corner) {
      const Index particle = drawn.corners[corner][lane] = particles[attachment->vertices[corner]];
      const float weight = attachment->weights[corner];
      drawn.weights[corner][lane] = std::copysign(weight, glm::dot(layout.normals[particle], face));
      if (weight >=
          std::max({attachment->weights.x, attachment->weights.y, attachment->weights.z})) {
        layout.vertex_particles[block][lane] = particle;
        float& shell = layout.shells[simd::slot_of(particle).block][simd::slot_of(particle).lane];
        shell = std::max(shell, std::min(height, proxy.thickest_shell));
      }
    }
  }
}

}  // namespace

void lay_out_cloth(const ClothSurface& surface, std::optional<float> spacing, ClothLayout& layout) {
  const std::vector<glm::vec3>& positions = surface.mesh.rest_positions;
  const WeldedSurface welded = weld_surface(surface);
  const std::optional<ClothProxy> proxy =
      layout.is_grid ? std::nullopt : make_proxy(surface, welded, spacing);
  layout.mesh = surface.mesh;
  for (Index vertex = 0; vertex < positions.size(); ++vertex) {
    if (welded.pinned[welded.places[vertex]] &&
        !std::ranges::binary_search(layout.mesh.outside, vertex)) {
      layout.mesh.pinned.push_back(vertex);
    }
  }
  layout.triangles = proxy ? proxy->triangles : welded.triangles;
  const std::vector<float> areas = areas_of(positions, layout.triangles);
  layout.particle_vertices = order_particles(positions, welded, areas, proxy.has_value(), layout);

  std::vector<Index> particles(positions.size(), no_index);
  for (const Index vertex : layout.particle_vertices) {
    const bool is_new = particles[vertex] == no_index;
    particles[vertex] = is_new ? static_cast<Index>(layout.rest.size()) : particles[vertex];
    layout.rest.push_back(positions[vertex]);
    layout.areas.push_back(is_new ? areas[vertex] : 0.0F);
  }
  for (Index vertex = 0; vertex < positions.size(); ++vertex) {
    if (particles[vertex] != no_index) {
      layout.mesh.particles.push_back(vertex);
    }
  }
  for (glm::uvec3& triangle : layout.triangles) {
    triangle = {particles[triangle.x], particles[triangle.y], particles[triangle.z]};
  }
  layout.particle_triangles = triangles_by_corner(layout.triangles, layout.spare());
  lay_out_hinges(layout);
  layout.normals = lay_out_fans(layout);
  layout.shells.resize(layout.blocks);
  layout.vertex_particles.resize(simd::blocks_for(positions.size()));
  if (proxy) {
    draw_on_proxy(surface, welded.places, *proxy, particles, layout);
  } else {
    draw_at_particles(surface, welded.places, particles, layout);
  }
}

}  // namespace flounce
