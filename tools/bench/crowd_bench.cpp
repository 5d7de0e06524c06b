#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "dancer.hpp"
#include "flounce/character.hpp"
#include "frames.hpp"

namespace flounce::bench {
namespace {

/// Each character is at its own point of the dance, or with no `dances` stands still. The time is
/// that of one character.
void time_crowd(benchmark::State& state, const Blueprint& blueprint, std::size_t count, int threads,
                bool dances) {
  std::vector<Character> crowd;
  crowd.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    crowd.emplace_back(blueprint, Solver::wide).warm_up(dances ? 0.0 : 10.0);
  }
  const std::vector<Transform> pose = rest_pose(blueprint.model());
  std::vector<FrameInput> inputs(count, {.pose = pose});
  tbb::task_arena arena(threads);
  const ParallelFor parallel_for = [&](std::size_t tasks, const auto& task) {
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, tasks, task); });
  };
  time_frames(state, [&](double time) {
    for (std::size_t i = 0; dances && i < count; ++i) {
      inputs[i].root = dancer_root(time + 0.01 * static_cast<double>(i % 100));
    }
    update_all(crowd, inputs, frame_seconds, parallel_for);
  });
  for (const char* time : {"median_us", "worst_us"}) {
    state.counters[time] = state.counters[time] / static_cast<double>(count);
  }
  state.counters["asleep_%"] =
      100.0 * static_cast<double>(std::ranges::count_if(crowd, &Character::asleep)) /
      static_cast<double>(count);
}

void crowd_bodies(benchmark::State& state, std::size_t count, int threads, bool dances) {
  time_crowd(state, hair::blueprint(), count, threads, dances);
}

void crowd_strands(benchmark::State& state, std::size_t count, int threads, bool dances) {
  time_crowd(state, hair::as_strand(hair::strand(), {}), count, threads, dances);
}

BENCHMARK_CAPTURE(crowd_bodies, 100, 100, 1, true)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_bodies, 1000, 1000, 1, true)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_bodies, two_threads, 100, 2, true)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_bodies, asleep, 100, 1, false)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_strands, 100, 100, 1, true)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_strands, 1000, 1000, 1, true)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_strands, two_threads, 100, 2, true)->Apply(by_frames);
BENCHMARK_CAPTURE(crowd_strands, asleep, 100, 1, false)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
