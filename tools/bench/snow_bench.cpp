#include "flounce/particles.hpp"
#include "frames.hpp"

namespace flounce::bench {
namespace {

/// A frame is the step, and the reading of every position for drawing.
void time_snow(benchmark::State& state, int count, float cohesion) {
  const Wind wind{
      .layers = {{0.0, {1.0F, 0.0F, 0.0F}}, {4.0, {3.0F, 0.0F, 1.0F}}, {10.0, {6.0F, 0.0F, -2.0F}}},
      .turbulence = {.strength = 1.0F}};
  ParticleSystem flakes(
      {.count = count, .box = {{-10.0, 0.0, -10.0}, {10.0, 10.0, 10.0}}, .cohesion = cohesion},
      wind, Medium::air);
  std::vector<glm::vec4> points;
  time_frames(state, [&](double time) {
    flakes.advance_to(time);
    flakes.read_points(glm::dvec3(0.0), points);
  });
}

void snow(benchmark::State& state) { time_snow(state, 100'000, 0.0F); }

void snow_ten_times(benchmark::State& state) { time_snow(state, 1'000'000, 0.0F); }
void snow_clumping(benchmark::State& state) { time_snow(state, 2'000, 1.0F); }
void snow_clumping_ten_times(benchmark::State& state) { time_snow(state, 20'000, 1.0F); }

BENCHMARK(snow)->Apply(by_frames);
BENCHMARK(snow_ten_times)->Apply(by_frames);
BENCHMARK(snow_clumping)->Apply(by_frames);
BENCHMARK(snow_clumping_ten_times)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
