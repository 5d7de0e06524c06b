#include "environment/atmosphere.hpp"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "base/math.hpp"
#include "environment/random.hpp"

namespace flounce {
namespace {

constexpr double whole_turn = glm::two_pi<double>();

float part_of_turn(double turns) { return static_cast<float>(turns - std::round(turns)); }

}  // namespace

// The curl of a potential that is a sum of random plane waves. They come in threes at right angles,
// so that no direction is favoured, and weaken with the cube root of their length, as Kolmogorov's
// eddies do. They drift with the mean wind, and change in the time that one takes to turn over.
void Atmosphere::set_wind(const Wind& wind) {
  wind_ = wind;
  std::ranges::stable_sort(wind_.layers, {}, &WindLayer::height);
  glm::dvec3 drift(0.0);
  for (const WindLayer& layer : wind.layers) {
    drift += glm::dvec3(layer.velocity) / static_cast<double>(wind.layers.size());
  }

  constexpr double ripple_mean_square = 18.0 / 35.0;
  const auto& [strength, size, seed] = wind.turbulence;
  std::mt19937 engine(static_cast<std::uint32_t>(seed));
  glm::dmat3 axes(1.0);
  double mean_square = 0.0;
  for (std::size_t index = 0; index < eddy_count; ++index) {
    const auto axis = static_cast<int>(index % 3);
    axes = axis == 0 ? glm::mat3_cast(next_rotation(engine)) : axes;
    const double length =
        2.0 * size * std::exp2(-(static_cast<double>(index) + next_share(engine)) / 4.0);
    WorldEddy& eddy = eddies_[index];
    eddy.turns = axes[axis] / length;
    eddy.phase = next_share(engine);
    eddy.frequency =
        (next_share(engine) - 0.5) * 2.0 * strength / length - glm::dot(eddy.turns, drift);
    eddy.velocity = axes[(axis + 1) % 3] * std::cbrt(length);
    mean_square += glm::dot(eddy.velocity, eddy.velocity) * ripple_mean_square;
  }
  for (WorldEddy& eddy : eddies_) {
    eddy.velocity *= strength / std::sqrt(mean_square);
  }
}

Flow Atmosphere::flow(const Viewpoint& viewpoint, double time, const glm::vec3& gust) const {
  const double size = viewpoint.size;
  const glm::dvec3& origin = viewpoint.origin;
  const auto turned = [&](const glm::dvec3& vector) { return glm::vec3(vector * viewpoint.axes); };
  const auto velocity = [&](const glm::dvec3& world) {
    return turned(world / (size * viewpoint.pace));
  };
  const auto height = [&](double world) { return static_cast<float>((world - origin.y) / size); };

  const std::vector<WindLayer>& layers = wind_.layers;
  Flow flow{.up = turned({0.0, 1.0, 0.0}),
            .wind = velocity(layers.empty() ? gust : gust + layers.front().velocity),
            .turbulent = wind_.turbulence.strength > 0.0F,
            .density = medium_.density,
            .viscosity = medium_.viscosity,
            .has_surface = medium_.surface.has_value(),
            .surface = height(medium_.surface.value_or(0.0))};
  for (std::size_t upper = 1; upper < layers.size(); ++upper) {
    const WindLayer& lower = layers[upper - 1];
    flow.shears[flow.shear_count++] = {
        height(lower.height),
        static_cast<float>(size / std::max(layers[upper].height - lower.height, 1e-6)),
        velocity(layers[upper].velocity - lower.velocity)};
  }
  for (std::size_t index = 0; flow.turbulent && index < eddy_count; ++index) {
    const WorldEddy& eddy = eddies_[index];
    flow.eddies[index] = {
        turned(eddy.turns * size),
        part_of_turn(glm::dot(eddy.turns, origin) + eddy.phase + eddy.frequency * time),
        velocity(eddy.velocity)};
  }
  if (const auto [amplitude, frequency] = medium_.waves; amplitude > 0.0F) {
    const double rate = whole_turn * frequency;
    const double number = rate * rate / world_gravity;
    flow.swell = {static_cast<float>(amplitude / size),
                  static_cast<float>(amplitude * rate / (size * viewpoint.pace)),
                  static_cast<float>(number * size),
                  2.0F * pi * part_of_turn(number * origin.x / whole_turn - frequency * time),
                  turned({1.0, 0.0, 0.0})};
  }
  return flow;
}

FlowSample sample_flow(const Wind& wind, const Medium& medium, const glm::dvec3& position,
                       double time) {
  if (wind.layers.size() > limits::wind_layers) {
    return {};
  }
  Atmosphere atmosphere;
  atmosphere.set_wind(wind);
  atmosphere.set_medium(medium);
  return sample(atmosphere.flow({.origin = position}, time), glm::vec3(0.0F), 0.0F);
}

}  // namespace flounce
