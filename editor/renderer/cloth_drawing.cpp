#include "renderer/cloth_drawing.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

/// Squares that are as near square as a whole number of them can be.
glm::vec2 checks_for(const glm::vec2& size) {
  constexpr float squares = 140.0F;
  return glm::max(glm::round(size * std::sqrt(squares / (size.x * size.y))), 1.0F);
}

/// The edges that only one triangle has.
std::vector<std::pair<Index, Index>> rim_of(const ClothPiece& piece) {
  std::vector<std::pair<Index, Index>> edges;
  for (const glm::uvec3& corners : piece.triangles) {
    for (int i = 0; i < 3; ++i) {
      edges.emplace_back(std::minmax(corners[i], corners[(i + 1) % 3]));
    }
  }
  std::ranges::sort(edges);
  std::vector<std::pair<Index, Index>> rim;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if ((i == 0 || edges[i - 1] != edges[i]) &&
        (i + 1 == edges.size() || edges[i + 1] != edges[i])) {
      rim.push_back(edges[i]);
    }
  }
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

void add_cloth_marks(const Character& character, Index cloth, bool particles,
                     const std::optional<glm::vec4>& outline, Marks& marks) {
  const ClothMesh& mesh = character.blueprint().cloth_mesh(cloth);
  const std::vector<glm::dvec3> points = cloth_points(character, cloth);
  for (std::size_t i = 0; outline && i < mesh.pieces.size(); ++i) {
    const Index first = mesh.pieces[i].first_vertex;
    for (const auto& [from, to] : rim_of(mesh.pieces[i])) {
      marks.lines.push_back({points[first + from], points[first + to], *outline, 2.2F});
    }
  }
  for (Index vertex = 0; particles && vertex < points.size(); ++vertex) {
    if (mesh.is_free(vertex)) {
      marks.dots.push_back({points[vertex], palette::cloth_particle, 3.0F});
    }
  }
  for (const Index vertex : mesh.pinned) {
    marks.dots.push_back({points[vertex], palette::pin, 7.0F});
  }
}

}  // namespace flounce::editor
