#include "frames.hpp"

#include <malloc.h>

#include <algorithm>
#include <utility>

namespace flounce::bench {

double median_microseconds(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2] * 1e6;
}

void by_frames(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(frame_count)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

void time_frames(benchmark::State& state, const std::function<void(double)>& update,
                 const std::function<void()>& measure) {
  std::vector<double> durations;
  durations.reserve(frame_count);
  while (state.KeepRunning()) {
    const double time = static_cast<double>(durations.size() + 1) * frame_seconds;
    const Clock::time_point start = Clock::now();
    update(time);
    durations.push_back(seconds_since(start));
    state.SetIterationTime(durations.back());
    if (measure) {
      measure();
    }
  }
  state.counters["median_us"] = median_microseconds(std::move(durations));
}

void report_memory(benchmark::State& state, const Blueprint& blueprint, Solver solver) {
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const Character first(blueprint, solver);  // It pays for what a thread's characters share.
  const std::size_t before = in_use();
  const Character second(blueprint, solver);
  state.counters["own_kb"] = static_cast<double>(in_use() - before) / 1024.0;
}

}  // namespace flounce::bench
