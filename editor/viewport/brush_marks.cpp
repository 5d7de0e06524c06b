#include "viewport/brush_marks.hpp"

#include <algorithm>
#include <numbers>

#include "renderer/cloth_drawing.hpp"
#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

/// From dark to light, so that it reads without colour too. No red, which is for pins.
constexpr std::array<glm::vec3, 5> ramp{{{0.2F, 0.1F, 0.45F},
                                         {0.2F, 0.36F, 0.75F},
                                         {0.15F, 0.64F, 0.68F},
                                         {0.5F, 0.83F, 0.45F},
                                         {0.98F, 0.95F, 0.55F}}};

constexpr float paint_opacity = 0.92F;

}  // namespace

float PaintScale::value_at(float fraction) const {
  return top * (field == Painted::max_distance ? fraction * fraction : fraction);
}

glm::vec4 PaintScale::color_of(float value) const {
  if (field == Painted::pins) {
    return value >= 0.5F ? glm::vec4(glm::vec3(palette::pin), paint_opacity)
                         : glm::vec4(ramp[2], 0.25F);
  }
  const float fraction = std::clamp(value / top, 0.0F, 1.0F);
  const float along = (field == Painted::max_distance ? std::sqrt(fraction) : fraction) *
                      static_cast<float>(ramp.size() - 1);
  const std::size_t low = std::min(static_cast<std::size_t>(along), ramp.size() - 2);
  return {glm::mix(ramp[low], ramp[low + 1], along - static_cast<float>(low)), paint_opacity};
}

void add_paint(const Character& character, Index cloth, const PaintMap& map,
               const PaintScale& scale, const glm::dvec3& eye, Marks& marks) {
  const ClothMesh& mesh = character.blueprint().cloth_mesh(cloth);
  const std::vector<glm::dvec3> points = cloth_points(character, cloth);
  const std::span<const glm::vec3> normals = character.cloth_vertices(cloth).normals;
  const glm::vec3 to_eye =
      glm::normalize(glm::inverse(character.root().rotation) * glm::vec3(eye - points.front()));
  std::vector<glm::vec4> colors;
  colors.reserve(points.size());
  for (Index vertex = 0; vertex < points.size(); ++vertex) {
    colors.push_back(scale.color_of(map.at(vertex)));
  }
  for (std::size_t i = 0; scale.field != Painted::pins && i < mesh.pinned.size(); ++i) {
    colors[mesh.pinned[i]] = PaintScale{}.color_of(1.0F);
  }
  for (Index vertex = 0; vertex < points.size(); ++vertex) {  // So that folds still show.
    colors[vertex] *=
        glm::vec4(glm::vec3(0.7F + 0.3F * std::abs(glm::dot(normals[vertex], to_eye))), 1.0F);
  }
  for (const glm::uvec3& corners : own_triangles(mesh)) {
    marks.tints.push_back({{points[corners.x], points[corners.y], points[corners.z]},
                           {colors[corners.x], colors[corners.y], colors[corners.z]}});
  }
}

void add_ring(const Character& character, const glm::dvec3& middle, const glm::vec3& normal,
              float radius, float opacity, Marks& marks) {
  constexpr int sides = 48;
  const glm::dmat3 to_world(to_matrix(character.root(), character.scale()));
  const glm::dvec3 axis = glm::normalize(glm::dvec3(normal) + 1e-9);
  const glm::dvec3 across = glm::normalize(
      glm::cross(axis, std::abs(axis.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)));
  const auto point = [&](int side) {
    const double angle = 2.0 * std::numbers::pi * side / sides;
    return middle + to_world *
                        (across * std::cos(angle) + glm::cross(axis, across) * std::sin(angle)) *
                        static_cast<double>(radius);
  };
  // White on a dark edge shows on any paint.
  for (const auto& [grey, width] : {std::pair(0.1F, 3.0F), {1.0F, 1.4F}}) {
    for (int side = 0; side < sides; ++side) {
      marks.lines.push_back({point(side), point(side + 1), {grey, grey, grey, opacity}, width});
    }
  }
}

}  // namespace flounce::editor
