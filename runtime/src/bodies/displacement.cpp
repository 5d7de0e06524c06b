#include "bodies/displacement.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "collision/facets.hpp"

namespace flounce {
namespace {

/// Sweeps an outline of (radius, height), from the bottom up, round a ring of (x, z).
template <typename Visit>
void sweep_outline(std::span<const glm::vec2> outline, std::span<const glm::vec2> ring,
                   const Visit& visit) {
  const auto corner = [&](std::size_t level, std::size_t side) {
    const glm::vec2 across = ring[side % ring.size()] * outline[level].x;
    return glm::vec3(across.x, outline[level].y, across.y);
  };
  for (std::size_t level = 0; level + 1 < outline.size(); ++level) {
    for (std::size_t side = 0; side < ring.size(); ++side) {
      visit(Facet{corner(level, side), corner(level + 1, side), corner(level + 1, side + 1)});
      visit(Facet{corner(level, side), corner(level + 1, side + 1), corner(level, side + 1)});
    }
  }
}

/// The surface as triangles that all wind one way. A round shape has twelve sides.
template <typename Visit>
void for_each_facet(const Geometry& geometry, const Visit& visit) {
  constexpr float c = 0.8660254F;  // cos 30°.
  using Twelve = std::array<glm::vec2, 12>;
  constexpr Twelve circle{{{1, 0},
                           {c, 0.5F},
                           {0.5F, c},
                           {0, 1},
                           {-0.5F, c},
                           {-c, 0.5F},
                           {-1, 0},
                           {-c, -0.5F},
                           {-0.5F, -c},
                           {0, -1},
                           {0.5F, -c},
                           {c, -0.5F}}};
  const auto prism = [](float radius, float half) {
    return std::array<glm::vec2, 4>{{{0, -half}, {radius, -half}, {radius, half}, {0, half}}};
  };
  const glm::vec3& size = geometry.extents;
  if (geometry.type == ShapeType::mesh) {
    const std::vector<glm::vec3>& points = geometry.hull->vertices;
    for (const glm::ivec3& triangle : geometry.hull->triangles) {
      visit(Facet{points[triangle.x] * size, points[triangle.y] * size, points[triangle.z] * size});
    }
  } else if (geometry.type == ShapeType::box) {
    const std::array<glm::vec2, 4> corners{
        {{size.x, size.z}, {-size.x, size.z}, {-size.x, -size.z}, {size.x, -size.z}}};
    sweep_outline(prism(1.0F, size.y), corners, visit);
  } else if (geometry.type == ShapeType::cylinder) {
    sweep_outline(prism(geometry.radius, geometry.half_height), circle, visit);
  } else {
    std::array<glm::vec2, 8> outline{};
    for (std::size_t level = 0; level < 4; ++level) {
      const glm::vec2 top = circle[level] * geometry.radius + glm::vec2(0, geometry.half_height);
      outline[4 + level] = top;
      outline[3 - level] = {top.x, -top.y};
    }
    sweep_outline(outline, circle, visit);
  }
}

/// Six times the signed volume between a facet and the origin.
float six_volumes(const Facet& facet) { return glm::dot(facet[0], glm::cross(facet[1], facet[2])); }

/// A cap of height h holds π·h²·(r − h/3), and its centre is on the vertical.
Displacement ball_displacement(float radius, const glm::vec3& up, float depth) {
  const float height = radius + depth;
  const float dry = radius - depth;
  return {pi * height * height * (radius - height / 3.0F),
          up * (-0.75F * dry * dry / (3.0F * radius - height)), pi * height * dry};
}

}  // namespace

// The wet part of each facet makes a cone with a point of the surface. The waterplane's own cone
// is then flat, so it need not be found; and the wet parts' shadows add up to its area.
Displacement displacement_of(const Geometry& geometry, float volume, const glm::vec3& up,
                             float depth) {
  if (std::abs(depth) >= geometry.reach) {
    return {depth > 0.0F ? volume : 0.0F};
  }
  if (geometry.type == ShapeType::sphere) {
    return ball_displacement(geometry.radius, up, depth);
  }
  const glm::vec3 apex = up * depth;
  float whole = 0.0F;
  float wet = 0.0F;
  float shadow = 0.0F;
  glm::vec3 moment(0.0F);
  for_each_facet(geometry, [&](const Facet& facet) {
    whole += six_volumes(facet);
    std::array<glm::vec3, 4> clipped{};
    std::size_t count = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const glm::vec3 from = facet[corner] - apex;
      const glm::vec3 to = facet[(corner + 1) % 3] - apex;
      const float from_height = glm::dot(from, up);
      const float to_height = glm::dot(to, up);
      if (from_height < 0.0F) {
        clipped[count++] = from;
      }
      if ((from_height < 0.0F) != (to_height < 0.0F)) {
        clipped[count++] = glm::mix(from, to, from_height / (from_height - to_height));
      }
    }
    for (std::size_t last = 2; last < count; ++last) {
      const Facet piece{clipped[0], clipped[last - 1], clipped[last]};
      const float cone = six_volumes(piece);
      wet += cone;
      moment += (piece[0] + piece[1] + piece[2]) * (cone / 4.0F);
      shadow += twice_shadow(piece, up);
    }
  });
  if (!(wet / whole > 1e-9F)) {
    return {};
  }
  return {volume * wet / whole, apex + moment / wet, std::abs(shadow) / 2.0F};
}

}  // namespace flounce
