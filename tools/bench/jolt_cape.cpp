// The cape as a Jolt soft body.
#include "cape.hpp"

#ifndef FLOUNCE_HAS_JOLT

void flounce::bench::cape::time_jolt(benchmark::State& state) {
  state.SkipWithError("built without Jolt; see docs/performance.md");
}

#else

#include "jolt_cloth.hpp"

namespace flounce::bench {

void cape::time_jolt(benchmark::State& state) {
  std::vector<glm::vec3> rest;
  std::vector<float> inverse_masses;
  std::vector<glm::uvec3> triangles;
  for (int vertex = 0; vertex < vertex_count; ++vertex) {
    rest.push_back(rest_position(vertex));
    inverse_masses.push_back(vertex < side ? 0.0F : vertex_count / mass);
    if (vertex > side && vertex % side > 0) {
      triangles.emplace_back(vertex, vertex - side, vertex - side - 1);
      triangles.emplace_back(vertex, vertex - side - 1, vertex - 1);
    }
  }
  JoltWorld world;
  JoltCloth cloth(world, rest, inverse_masses, triangles, thickness);
  const auto update = [&](double time) {
    const Rigid place = dancer_place(time);
    cloth.aim_pins([&](Index pin) { return place * rest[pin]; });
    world.update(time, 1);
  };
  time_cape(state, update,
            [&](int vertex) { return cloth.position_of(static_cast<Index>(vertex)); });
}

}  // namespace flounce::bench

#endif
