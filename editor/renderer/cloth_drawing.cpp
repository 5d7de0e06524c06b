#include "renderer/cloth_drawing.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <tuple>

#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

/// Squares that are as near square as a whole number of them can be.
glm::vec2 checks_for(const glm::vec2& size) {
  constexpr float squares = 140.0F;
  return glm::max(glm::round(size * std::sqrt(squares / (size.x * size.y))), 1.0F);
}

/// The edges that only one triangle has, each with that triangle's third corner.
std::vector<glm::uvec3> open_edges(std::span<const glm::uvec3> triangles) {
  std::vector<glm::uvec3> edges;
  for (const glm::uvec3& corners : triangles) {
    for (int i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
      edges.emplace_back(low, high, corners[(i + 2) % 3]);
    }
  }
  const auto ends = [](const glm::uvec3& edge) { return std::pair(edge.x, edge.y); };
  std::ranges::sort(edges, {}, ends);
  std::vector<glm::uvec3> open;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if ((i == 0 || ends(edges[i - 1]) != ends(edges[i])) &&
        (i + 1 == edges.size() || ends(edges[i + 1]) != ends(edges[i]))) {
      open.push_back(edges[i]);
    }
  }
  return open;
}

/// Those that are no seam, where another triangle goes on from the same place.
std::vector<glm::uvec3> rim_of(const ClothMesh& mesh) {
  const std::vector<glm::vec3>& places = mesh.rest_positions;
  const auto middle = [&](const glm::uvec3& edge) {
    const glm::vec3 sum = places[edge.x] + places[edge.y];
    return std::tuple(sum.x, sum.y, sum.z);
  };
  std::vector<glm::uvec3> open = open_edges(own_triangles(mesh));
  std::ranges::sort(open, {}, middle);
  std::vector<glm::uvec3> rim;
  std::ranges::copy_if(open, std::back_inserter(rim), [&](const glm::uvec3& edge) {
    return std::ranges::all_of(
        std::ranges::equal_range(open, middle(edge), {}, middle),
        [&](const glm::uvec3& other) { return places[other.z] == places[edge.z]; });
  });
  return rim;
}

}  // namespace

std::vector<DrawnCloth> cloths_of(const Character& character, Index first_color) {
  const Blueprint& blueprint = character.blueprint();
  std::vector<DrawnCloth> cloths;
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    const std::optional<ClothGrid>& grid = blueprint.cloths()[cloth].grid;
    cloths.push_back({&blueprint.cloth_mesh(cloth), character.cloth_vertices(cloth),
                      palette::cloths[(first_color + cloth) % palette::cloths.size()],
                      grid ? checks_for(grid->size) : glm::vec2(0.0F)});
  }
  return cloths;
}

RigidSheet rigid_sheet(const Character& character, Index cloth) {
  RigidSheet sheet;
  character.cloth_targets(cloth, sheet.positions);
  const glm::uvec3 corners =
      character.blueprint().cloth_mesh(cloth).pieces.front().triangles.front();
  const glm::vec3 first = sheet.positions[corners.x];
  sheet.normals.assign(sheet.positions.size(),
                       glm::normalize(glm::cross(sheet.positions[corners.y] - first,
                                                 sheet.positions[corners.z] - first)));
  return sheet;
}

std::vector<bool> meshes_under_cloth(const Blueprint& blueprint) {
  std::vector<bool> replaced(blueprint.model().meshes.size());
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    for (const ClothPiece& piece : blueprint.cloth_mesh(cloth).pieces) {
      if (piece.mesh != no_index) {
        replaced[piece.mesh] = true;
      }
    }
  }
  return replaced;
}

std::vector<glm::dvec3> cloth_points(const Character& character, Index cloth) {
  const glm::dmat4 to_world = to_matrix(character.root(), character.scale());
  std::vector<glm::dvec3> points;
  for (const glm::vec3& position : character.cloth_vertices(cloth).positions) {
    points.emplace_back(to_world * glm::dvec4(position, 1.0));
  }
  return points;
}

std::vector<glm::uvec3> own_triangles(const ClothMesh& mesh) {
  std::vector<bool> is_outside(mesh.rest_positions.size());
  for (const Index vertex : mesh.outside) {
    is_outside[vertex] = true;
  }
  std::vector<glm::uvec3> triangles;
  for (const ClothPiece& piece : mesh.pieces) {
    for (const glm::uvec3& in_piece : piece.triangles) {
      if (const glm::uvec3 corners = in_piece + piece.first_vertex;
          !is_outside[corners.x] && !is_outside[corners.y] && !is_outside[corners.z]) {
        triangles.push_back(corners);
      }
    }
  }
  return triangles;
}

void add_cloth_marks(const Character& character, Index cloth, bool particles,
                     const std::optional<glm::vec4>& outline, Marks& marks) {
  const ClothMesh& mesh = character.blueprint().cloth_mesh(cloth);
  const std::vector<glm::dvec3> points = cloth_points(character, cloth);
  if (outline) {
    for (const glm::uvec3& edge : rim_of(mesh)) {
      marks.lines.push_back({points[edge.x], points[edge.y], *outline, 1.2F, true});
    }
  }
  for (const Index vertex : mesh.particles) {
    if (!mesh.is_free(vertex)) {
      marks.dots.push_back({points[vertex], palette::pin, 4.5F, true});
    } else if (particles) {
      marks.dots.push_back({points[vertex], palette::cloth_particle, 2.5F, true});
    }
  }
}

}  // namespace flounce::editor
