#include "cloth/brush_strokes.hpp"

#include <algorithm>

#include "base/bounding_box.hpp"
#include "base/math.hpp"

namespace flounce {
namespace {

/// What a softness of 0 multiplies the stiffnesses by, and one of 1 divides them by.
constexpr float stiffest = 30.0F;

std::vector<float> painted_over(std::span<const BrushStroke> strokes, Painted field,
                                std::span<const glm::vec3> places,
                                const std::vector<float>& unpainted) {
  std::vector<float> values = unpainted;
  for (const BrushStroke& stroke : strokes) {
    if (stroke.paints == field) {
      stroke.apply(places, unpainted, values);
    }
  }
  return values;
}

}  // namespace

void BrushStroke::apply(std::span<const glm::vec3> places, std::span<const float> unpainted,
                        std::span<float> values) const {
  BoundingBox box;
  for (const glm::vec3& point : points) {
    box.include(point, radius);
  }
  for (std::size_t index = 0; index < places.size(); ++index) {
    const glm::vec3& place = places[index];
    if (!box.meets({place, place})) {
      continue;
    }
    float nearest = radius;
    float along = 0.0F;  // In points.
    for (std::size_t end = 0; end < points.size(); ++end) {
      const glm::vec3 back = points[end > 0 ? end - 1 : 0] - points[end];
      const float t = std::clamp(
          glm::dot(place - points[end], back) / std::max(length_squared(back), 1e-20F), 0.0F, 1.0F);
      if (const float distance = glm::distance(place, points[end] + back * t); distance < nearest) {
        nearest = distance;
        along = static_cast<float>(end) - t;
      }
    }
    if (nearest < radius) {
      const float fraction = along / std::max(static_cast<float>(points.size()) - 1.0F, 1.0F);
      const float fade =
          paints == Painted::pins ? 0.0F : glm::smoothstep(0.5F, 1.0F, nearest / radius);
      values[index] =
          glm::mix(values[index], value ? sample_profile(*value, fraction) : unpainted[index],
                   strength * (1.0F - fade));
    }
  }
}

void paint_pins(std::span<const BrushStroke> strokes, ClothSurface& surface) {
  const std::vector<float> pins = painted_over(strokes, Painted::pins, surface.mesh.rest_positions,
                                               {surface.pinned.begin(), surface.pinned.end()});
  for (Index vertex = 0; vertex < pins.size(); ++vertex) {
    if (!std::ranges::binary_search(surface.mesh.outside, vertex)) {
      surface.pinned[vertex] = pins[vertex] >= 0.5F;
    }
  }
}

// A painted distance is linear in the cloth's own, so two trials of that give it for any.
void paint_particles(std::span<const BrushStroke> strokes, ClothLayout& layout) {
  const auto over = [&](Painted field, float own) {
    return painted_over(strokes, field, layout.rest, std::vector(layout.rest.size(), own));
  };
  const std::vector<float> over_zero = over(Painted::max_distance, 0.0F);
  const std::vector<float> over_one = over(Painted::max_distance, 1.0F);
  const std::vector<float> softness = over(Painted::softness, unpainted_softness);
  layout.paint.resize(layout.rest.size());
  for (std::size_t particle = 0; particle < layout.paint.size(); ++particle) {
    layout.paint[particle] = {
        over_one[particle] - over_zero[particle], over_zero[particle],
        portable::pow(stiffest, 1.0F - 2.0F * std::min(softness[particle], 1.0F))};
  }
}

}  // namespace flounce
