#include "bodies/displacement.hpp"

#include <array>

#include "collision/facets.hpp"

namespace flounce {
namespace {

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
Displacement displacement_of(const Geometry& geometry, const Displacement& immersed,
                             const glm::vec3& up, float depth) {
  if (std::abs(depth) >= geometry.reach) {
    return depth > 0.0F ? immersed : Displacement{};
  }
  if (geometry.type == ShapeType::sphere) {
    return ball_displacement(geometry.radius, up, depth);
  }
  const glm::vec3 apex = up * depth;
  float whole = 0.0F;
  float wet = 0.0F;
  float shadow = 0.0F;
  glm::vec3 moment(0.0F);
  const auto add = [&](const Facet& facet) {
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
  };
  constexpr int sides = 12;  // Only the fraction that is wet is taken from the facets.
  visit_facets(geometry, sides, std::ref(add));
  if (!(wet / whole > 1e-9F)) {
    return {};
  }
  return {immersed.volume * wet / whole, apex + moment / wet, std::abs(shadow) / 2.0F};
}

}  // namespace flounce
