#include "frames.hpp"

#include <malloc.h>

#include <algorithm>
#include <utility>

namespace flounce::bench {

Frames best_frames(const std::function<Frames()>& dance) {
  Frames best = dance();
  const Clock::time_point end = Clock::now() + std::chrono::seconds(2);
  do {
    std::ranges::transform(dance(), best, best.begin(), std::ranges::min);
  } while (Clock::now() < end);
  return best;
}

void report_frames(benchmark::State& state, Frames frames) {
  std::ranges::sort(frames);
  for (std::size_t frame = 0; state.KeepRunning(); ++frame) {
    state.SetIterationTime(frames[frame] * 1e-6);
  }
  state.counters["median_us"] = frames[frames.size() / 2];
  state.counters["worst_us"] = frames.back();
}

void by_frames(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(frame_count)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

void time_frames(benchmark::State& state, const std::function<void(double)>& update,
                 const std::function<void()>& measure) {
  Frames frames;
  for (int frame = 1; frame <= frame_count; ++frame) {
    frames.push_back(timed([&] { update(frame * frame_seconds); }));
    if (measure) {
      measure();
    }
  }
  report_frames(state, std::move(frames));
}

void report_memory(benchmark::State& state, const Blueprint& blueprint, Solver solver) {
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const Character first(blueprint, solver);  // It pays for what a thread's characters share.
  const std::size_t before = in_use();
  const Character second(blueprint, solver);
  state.counters["own_kb"] = static_cast<double>(in_use() - before) / 1024.0;
}

}  // namespace flounce::bench
