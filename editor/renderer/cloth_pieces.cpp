#include "renderer/cloth_pieces.hpp"

#include <utility>

namespace flounce::editor {

bool is_inside_out(const ClothPiece& piece, std::span<const glm::vec3> positions,
                   std::span<const glm::vec3> normals) {
  constexpr std::size_t most_asked = 32;
  double agreement = 0.0;
  for (std::size_t i = 0; i < piece.triangles.size();
       i += 1 + piece.triangles.size() / most_asked) {
    const glm::uvec3& corners = piece.triangles[i];
    agreement += glm::dot(glm::cross(positions[corners.y] - positions[corners.x],
                                     positions[corners.z] - positions[corners.x]),
                          normals[corners.x]);
  }
  return agreement < 0.0;
}

std::vector<float> outline_widths_of(const ClothPiece& piece, const Mesh& mesh) {
  std::vector<float> widths = mesh.outline_widths;
  std::vector<bool> known(widths.size(), true);
  bool spreads = piece.vertex_count > widths.size();
  widths.resize(piece.vertex_count);
  known.resize(piece.vertex_count);
  while (std::exchange(spreads, false)) {
    for (const glm::uvec3& corners : piece.triangles) {
      for (int i = 0; i < 3; ++i) {
        if (const Index next = corners[(i + 1) % 3]; known[corners[i]] && !known[next]) {
          widths[next] = widths[corners[i]];
          known[next] = spreads = true;
        }
      }
    }
  }
  return widths;
}

}  // namespace flounce::editor
