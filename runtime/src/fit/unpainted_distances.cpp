#include <numeric>

#include "compile/blueprint_data.hpp"
#include "flounce/garments.hpp"

namespace flounce {

std::vector<float> unpainted_distances(const Blueprint& blueprint, Index cloth) {
  const ClothLayout& layout = blueprint.data().cloths[cloth];
  const std::optional<Profile>& own = blueprint.cloths()[cloth].max_distance;
  const auto from_pins = [&](Index particle) {
    return layout.from_pins[simd::slot_of(particle).block][simd::slot_of(particle).lane];
  };
  std::vector<float> distances(layout.mesh.rest_positions.size(),
                               std::sqrt(std::reduce(layout.areas.begin(), layout.areas.end())));
  for (Index vertex = 0; own && vertex < distances.size(); ++vertex) {
    const auto [block, lane] = simd::slot_of(vertex);
    float fraction = layout.drawn.empty() ? from_pins(layout.particle_of(vertex)) : 0.0F;
    for (std::size_t corner = 0; corner < 3 && !layout.drawn.empty(); ++corner) {
      const DrawnBlock& drawn = layout.drawn[block];
      fraction += std::abs(drawn.weights[corner][lane]) * from_pins(drawn.corners[corner][lane]);
    }
    distances[vertex] = sample_profile(*own, std::min(fraction, 1.0F));
  }
  return distances;
}

}  // namespace flounce
