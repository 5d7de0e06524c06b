#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <glm/vec3.hpp>

// A cape on the dancer, pinned along its top, with no air.
namespace flounce::bench::cape {

inline constexpr int side = 32;  ///< Vertices along each edge.
inline constexpr int vertex_count = side * side;
inline constexpr float width = 0.56F;
inline constexpr float height = 0.93F;
inline constexpr float mass = 0.5F;
inline constexpr float thickness = 0.005F;
inline constexpr glm::vec3 top{0.0F, 1.45F, -0.17F};

/// Vertices run row by row from the top.
[[nodiscard]] glm::vec3 rest_position(int vertex, int per_side = side);

/// Times `update`, and reports the stretch of the vertical edges between `position_of` vertices in
/// the world, and how far those sink into the dancer.
void time_cape(benchmark::State& state, const std::function<void(double)>& update,
               const std::function<glm::vec3(int)>& position_of, int per_side = side);

/// Jolt's soft body, or an error if the benchmarks were built without Jolt.
void time_jolt(benchmark::State& state);

}  // namespace flounce::bench::cape
