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

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

double median_microseconds(std::vector<double> seconds);

/// Sets a benchmark up for time_frames: `BENCHMARK(name)->Apply(by_frames)`.
void by_frames(benchmark::internal::Benchmark* benchmark);

/// Times `update(seconds since the start)` for each frame, and calls `measure` untimed after it.
/// Reports the median as the counter `median_us`.
void time_frames(benchmark::State& state, const std::function<void(double)>& update,
                 const std::function<void()>& measure = {});

/// Adds the counter `own_kb`: what one more character of this blueprint takes from the heap.
void report_memory(benchmark::State& state, const Blueprint& blueprint,
                   Solver solver = Solver::bullet);

}  // namespace flounce::bench
