#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "dancer.hpp"
#include "flounce/character.hpp"
#include "frames.hpp"

namespace flounce::bench {
namespace {

/// A hundred heads of hair, each at its own point of the dance.
double time_crowd(benchmark::State& state, int threads) {
  constexpr std::size_t count = 100;
  const Blueprint blueprint = hair::blueprint();
  std::vector<Character> crowd;
  crowd.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    crowd.emplace_back(blueprint);
  }
  std::vector<FrameInput> inputs(count);
  tbb::task_arena arena(threads);
  const ParallelFor parallel_for = [&](std::size_t tasks, const auto& task) {
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, tasks, task); });
  };
  return time_frames(state, [&](double time) {
    for (std::size_t i = 0; i < count; ++i) {
      inputs[i].root = dancer_root(time + 0.01 * static_cast<double>(i));
    }
    update_all(crowd, inputs, frame_seconds, parallel_for);
  });
}

void crowd_one_thread(benchmark::State& state) {
  keep_baseline("one_thread", time_crowd(state, 1));
}

void crowd_two_threads(benchmark::State& state) {
  compare_to_baseline(state, "one_thread", time_crowd(state, 2));
}

BENCHMARK(crowd_one_thread)->Apply(by_frames);
BENCHMARK(crowd_two_threads)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
