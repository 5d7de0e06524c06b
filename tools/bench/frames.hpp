#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <vector>

#include "flounce/character.hpp"

namespace flounce::bench {

inline constexpr double frame_seconds = 1.0 / 60.0;
inline constexpr int frame_count = 600;

using Clock = std::chrono::steady_clock;
using Frames = std::vector<double>;  ///< The time that each took; µs.

template <typename Update>
[[nodiscard]] double timed(const Update& update) {
  const Clock::time_point start = Clock::now();
  update();
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

/// Each frame's least time in the dances that fit in two seconds, and at least two. That leaves
/// out the spikes which other work on the machine makes.
[[nodiscard]] Frames best_frames(const std::function<Frames()>& dance);

/// As the counters `median_us` and `worst_us`.
void report_frames(benchmark::State& state, Frames frames);

/// Sets a benchmark up for frames: `BENCHMARK(name)->Apply(by_frames)`.
void by_frames(benchmark::internal::Benchmark* benchmark);

/// Times `update(seconds since the start)` for each frame, and calls `measure` untimed after it.
void time_frames(benchmark::State& state, const std::function<void(double)>& update,
                 const std::function<void()>& measure = {});

/// Adds the counter `own_kb`: what one more character of this blueprint takes from the heap.
void report_memory(benchmark::State& state, const Blueprint& blueprint,
                   Solver solver = Solver::bullet);

}  // namespace flounce::bench
