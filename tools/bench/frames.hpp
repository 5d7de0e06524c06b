#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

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
/// Reports the median as the counter `median_us`, and gives it.
double time_frames(benchmark::State& state, const std::function<void(double)>& update,
                   const std::function<void()>& measure = {});

/// Keeps a median for the benchmarks that follow in this run.
void keep_baseline(const std::string& name, double median);

/// Adds the counter `vs_<name>`: how many times faster this is than that baseline, if it has run.
void compare_to_baseline(benchmark::State& state, const std::string& name, double median);

}  // namespace flounce::bench
