#include "cloth/rods.hpp"

namespace flounce {

// Least squares by mass, which keeps the rod's momentum. A pin counts as far heavier than the rest.
void straighten_rod(std::span<const Index> rod, const ClothParameters& cloth,
                    simd::PointTable& points) {
  constexpr double pin_mass = 1e9;  // m² of cloth.
  const glm::vec3 origin(points[rod.front()]);
  const glm::vec3 rest_origin = cloth.rest_of(rod.front());
  const auto place_of = [&](Index particle) {
    return glm::distance(cloth.rest_of(particle), rest_origin);
  };
  const auto mass_of = [&](Index particle) {
    return points[particle].w > 0.0F ? 1.0 / points[particle].w : pin_mass;
  };
  double mass = 0.0;
  double middle = 0.0;
  glm::dvec3 centre(0.0);
  for (const Index particle : rod) {
    mass += mass_of(particle);
    middle += mass_of(particle) * place_of(particle);
    centre += mass_of(particle) * glm::dvec3(glm::vec3(points[particle]) - origin);
  }
  middle /= mass;
  centre /= mass;
  glm::dvec3 heading(0.0);
  for (const Index particle : rod) {
    heading += mass_of(particle) * (place_of(particle) - middle) *
               (glm::dvec3(glm::vec3(points[particle]) - origin) - centre);
  }
  heading /= std::max(glm::length(heading), 1e-300);
  for (const Index particle : rod) {
    if (glm::vec4& point = points[particle]; point.w > 0.0F) {
      point = {origin + glm::vec3(centre + heading * (place_of(particle) - middle)), point.w};
    }
  }
}

}  // namespace flounce
