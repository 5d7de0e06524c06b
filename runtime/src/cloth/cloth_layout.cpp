#include "cloth/cloth_layout.hpp"

#include <algorithm>
#include <tuple>

#include "cloth/cloth_surface.hpp"
#include "skin/point_search.hpp"

namespace flounce {
namespace {

/// Twice a triangle's area, along its normal.
glm::vec3 doubled_area(std::span<const glm::vec3> points, const glm::uvec3& triangle) {
  return glm::cross(points[triangle.y] - points[triangle.x],
                    points[triangle.z] - points[triangle.x]);
}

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

struct Hinge {
  std::array<Index, 4> particles{};
  bool diagonal = false;
};

/// An edge is a quad's diagonal if it faces a wide angle on both sides. One that has more than two
/// triangles bends between the first two.
std::vector<Hinge> find_hinges(const ClothLayout& layout) {
  std::vector<std::array<Index, 3>> sides;
  for (const glm::uvec3& triangle : layout.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const auto [a, b] = std::minmax(triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]);
      sides.push_back({a, b, triangle[corner]});
    }
  }
  std::ranges::sort(sides);
  const auto is_wide = [&](const std::array<Index, 3>& side) {
    constexpr float cosine_of_75_degrees = 0.26F;
    const glm::vec3 to_a = glm::normalize(layout.rest[side[0]] - layout.rest[side[2]]);
    const glm::vec3 to_b = glm::normalize(layout.rest[side[1]] - layout.rest[side[2]]);
    const auto longer = [&](Index end) {
      return glm::distance(layout.rest[side[0]], layout.rest[side[1]]) >
             glm::distance(layout.rest[end], layout.rest[side[2]]);
    };
    return glm::dot(to_a, to_b) < cosine_of_75_degrees && longer(side[0]) && longer(side[1]);
  };
  std::vector<Hinge> hinges;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const auto [a, b, far] = sides[index];
    if (hinges.empty() || hinges.back().particles[0] != a || hinges.back().particles[1] != b) {
      hinges.push_back({{a, b, far, layout.spare()}});
    } else if (hinges.back().particles[3] == layout.spare()) {
      hinges.back().particles[3] = far;
      hinges.back().diagonal = is_wide(sides[index - 1]) && is_wide(sides[index]);
    }
  }
  std::erase_if(hinges, [&](const Hinge& hinge) {
    return std::ranges::none_of(hinge.particles,
                                [&](Index particle) { return layout.is_free(particle); });
  });
  return hinges;
}

IndexLists neighbours_along(std::span<const Hinge> hinges, std::size_t count) {
  std::vector<std::pair<Index, Index>> pairs;
  for (const Hinge& hinge : hinges) {
    pairs.insert(pairs.end(), {{hinge.particles[0], hinge.particles[1]},
                               {hinge.particles[1], hinge.particles[0]}});
  }
  return {count, pairs};
}

/// Each colour takes, in turn, every hinge left that shares no particle with those it has.
void colour_hinges(std::vector<Hinge> left, ClothLayout& layout) {
  // Only the hub of a great fan needs more. The rest look at a few hinges each, to stay linear.
  constexpr Index most_colours = 64;
  HingeBlock blank;
  for (simd::Indices* indices : {&blank.a, &blank.b, &blank.c, &blank.d}) {
    indices->fill(layout.spare());
  }
  std::vector<Index> taken_by(layout.spare() + 1, no_index);
  for (Index colour = 0; !left.empty(); ++colour) {
    const auto first = static_cast<Index>(layout.hinges.size());
    std::size_t count = 0;
    const auto take = [&](const Hinge& hinge) {
      taken_by[layout.spare()] = no_index;
      if (std::ranges::any_of(hinge.particles,
                              [&](Index particle) { return taken_by[particle] == colour; })) {
        return false;
      }
      for (const Index particle : hinge.particles) {
        taken_by[particle] = colour;
      }
      const std::size_t lane = count++ % simd::block_size;
      HingeBlock& block = lane == 0 ? layout.hinges.emplace_back(blank) : layout.hinges.back();
      std::tie(block.a[lane], block.b[lane], block.c[lane], block.d[lane]) =
          std::tuple_cat(hinge.particles);
      block.diagonal_lanes |= hinge.diagonal ? 1U << lane : 0U;
      return true;
    };
    const auto seen = static_cast<std::ptrdiff_t>(
        colour < most_colours ? left.size() : std::min<std::size_t>(left.size(), most_colours));
    left.erase(std::remove_if(left.end() - seen, left.end(), take), left.end());
    const auto end = static_cast<Index>(layout.hinges.size());
    for (Index begin = first; begin < end; begin += hinge_batch_size) {
      layout.hinge_batches.push_back({begin, std::min(begin + hinge_batch_size, end)});
    }
  }
}

std::vector<HingeBlock> in_bytes(std::vector<HingeBlock> hinges) {
  for (HingeBlock& block : hinges) {
    for (simd::Indices* indices : {&block.a, &block.b, &block.c, &block.d}) {
      std::ranges::transform(*indices, indices->begin(),
                             [](Index index) { return index * Index{sizeof(glm::vec4)}; });
    }
  }
  return hinges;
}

/// The far side of one of a particle's triangles.
struct Rim {
  Index from = 0;
  Index to = 0;
};

/// Walks from neighbour to neighbour across as many triangles as it can, and jumps where it must.
/// Gives the particle's normal.
glm::vec3 walk_fan(const ClothLayout& layout, Index particle, std::vector<Rim> rims,
                   std::vector<FanStep>& steps) {
  const std::size_t lane = simd::slot_of(particle).lane;
  const auto area_of = [&](const Rim& rim) {
    return doubled_area(layout.rest, {particle, rim.from, rim.to});
  };
  std::size_t count = 0;
  const auto step_to = [&](Index next, float sign) {
    if (count == steps.size()) {
      steps.emplace_back().next.fill(layout.spare());
    }
    steps[count].next[lane] = next;
    steps[count++].sign[lane] = sign;
  };
  glm::vec3 normal(0.0F);
  for (Index at = no_index; !rims.empty();) {
    auto rim = std::ranges::find(rims, at, &Rim::from);
    if (rim == rims.end()) {  // On a border, start from the end.
      rim = std::ranges::find_if(rims, [&](const Rim& each) {
        return std::ranges::find(rims, each.from, &Rim::to) == rims.end();
      });
      rim = rim != rims.end() ? rim : rims.begin();
      step_to(rim->from, 0.0F);
    }
    const glm::vec3 area = area_of(*rim);
    const bool opposes = glm::dot(area, normal) < -0.7F * glm::length(area) * glm::length(normal);
    normal += opposes ? -area : area;
    at = rim->to;
    step_to(at, opposes ? -1.0F : 1.0F);
    rims.erase(rim);
  }
  return normal;
}

/// Gives each particle's normal.
std::vector<glm::vec3> lay_out_fans(ClothLayout& layout) {
  constexpr std::size_t widest_fan = 64;  // More add nothing to a normal.
  std::vector<std::vector<Rim>> rims(layout.spare());
  for (const glm::uvec3& triangle : layout.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      if (rims[triangle[corner]].size() < widest_fan) {
        rims[triangle[corner]].push_back({triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]});
      }
    }
  }
  std::vector<glm::vec3> normals;
  std::vector<FanStep> steps;
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    normals.push_back(walk_fan(layout, particle, std::move(rims[particle]), steps));
    if (simd::slot_of(particle + 1).lane == 0) {
      layout.fans.append(steps);
      steps.clear();
    }
  }
  return normals;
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
  std::vector<Hinge> hinges = find_hinges(layout);
  layout.neighbours = neighbours_along(hinges, layout.spare());
  colour_hinges(std::move(hinges), layout);
  layout.hinge_offsets = in_bytes(layout.hinges);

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
