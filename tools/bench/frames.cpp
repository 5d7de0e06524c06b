#include "frames.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace flounce::bench {
namespace {

std::map<std::string, double>& baselines() {
  static std::map<std::string, double> medians;
  return medians;
}

}  // namespace

double median_microseconds(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2] * 1e6;
}

void by_frames(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(frame_count)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

double time_frames(benchmark::State& state, const std::function<void(double)>& update,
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
  const double median = median_microseconds(std::move(durations));
  state.counters["median_us"] = median;
  return median;
}

void keep_baseline(const std::string& name, double median) { baselines()[name] = median; }

void compare_to_baseline(benchmark::State& state, const std::string& name, double median) {
  if (const auto baseline = baselines().find(name); baseline != baselines().end()) {
    state.counters["vs_" + name] = baseline->second / median;
  }
}

}  // namespace flounce::bench
