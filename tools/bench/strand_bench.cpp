#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <glm/geometric.hpp>
#include <limits>
#include <memory>

#include "dancer.hpp"
#include "flounce/character.hpp"
#include "frames.hpp"

namespace flounce::bench {
namespace {

/// Reports how far tips stray from the 60 fps run, given in metres, as a fraction of the chain.
void report_straying(benchmark::State& state, double at_30, double at_144) {
  constexpr double percent = 100.0 / (hair::links * hair::link_length);
  state.counters["stray_30fps_%"] = at_30 * percent;
  state.counters["stray_144fps_%"] = at_144 * percent;
}

void report_median(benchmark::State& state, double microseconds) {
  while (state.KeepRunning()) {
    state.SetIterationTime(microseconds * 1e-6);
  }
  state.counters["median_us"] = microseconds;
}

void hair_strands_three_vrm(benchmark::State& state) {
  const std::unique_ptr<FILE, int (*)(FILE*)> node(
      popen("node '" FLOUNCE_BENCH_DIR "/three_vrm/hair.mjs' 2>/dev/null", "r"), pclose);
  double median = 0.0;
  std::array<double, 2> strays{};
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): our own script wrote them.
  if (!node || std::fscanf(node.get(), "%lf %lf %lf", &median, strays.data(), &strays[1]) != 3) {
    state.SkipWithError("three-vrm is not installed: npm install --prefix tools/bench/three_vrm");
    return;
  }
  report_median(state, median);
  report_straying(state, strays[0], strays[1]);
}

/// Each chain's tip, six times a second for 10 s.
std::vector<glm::dvec3> tips_of_dance(const Blueprint& blueprint, int fps) {
  Character character(blueprint);
  std::vector<glm::dvec3> tips;
  std::vector<StrandJointState> joints;
  for (int frame = 0; frame <= 10 * fps; ++frame) {
    character.update({.root = dancer_root(static_cast<double>(frame) / fps)}, 1.0 / fps);
    if (frame > 0 && frame % (fps / 6) == 0) {
      character.strand_joints(0, joints);
      for (std::size_t last = hair::links - 1; last < joints.size(); last += hair::links) {
        tips.push_back(joints[last].tip);
      }
    }
  }
  return tips;
}

double straying(const Blueprint& blueprint, int fps) {
  const std::vector<glm::dvec3> usual = tips_of_dance(blueprint, 60);
  const std::vector<glm::dvec3> other = tips_of_dance(blueprint, fps);
  double sum = 0.0;
  for (std::size_t tip = 0; tip < usual.size(); ++tip) {
    sum += glm::distance(usual[tip], other[tip]);
  }
  return sum / static_cast<double>(usual.size());
}

double median_of_dance(const Blueprint& blueprint) {
  Character character(blueprint);
  const std::vector<Transform> pose = rest_pose(blueprint.model());
  character.update({.pose = pose}, 0.0);
  std::vector<double> durations(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) {
    const FrameInput input{.pose = pose, .root = dancer_root((frame + 1) * frame_seconds)};
    const Clock::time_point start = Clock::now();
    character.update(input, frame_seconds);
    durations[frame] = seconds_since(start);
  }
  return median_microseconds(std::move(durations));
}

/// One dance is over in milliseconds, and other work on the machine would decide its time. So this
/// takes the best of those that fit in three seconds, as the peer's script does.
void time_strand(benchmark::State& state, const Blueprint& blueprint) {
  report_straying(state, straying(blueprint, 30), straying(blueprint, 144));
  double best = std::numeric_limits<double>::infinity();
  for (const auto end = Clock::now() + std::chrono::seconds(3); Clock::now() < end;) {
    best = std::min(best, median_of_dance(blueprint));
  }
  report_median(state, best);
  report_memory(state, blueprint);
}

void hair_strands(benchmark::State& state) {
  time_strand(state, hair::as_strand(hair::strand(), {}));
}

/// As an imported VRM runs: the same sums as three-vrm's.
void hair_strands_as_vrm(benchmark::State& state) {
  Strand strand = hair::strand();
  strand.collide_segments = false;
  strand.colliders = {{"limbs"}};
  time_strand(state, hair::as_strand(strand, {.step_rate = 60.0F}));
}

void hair_strands_ten_times(benchmark::State& state) {
  time_strand(state, hair::as_strand(hair::strand(), {}, 10 * hair::chains));
}

BENCHMARK(hair_strands_three_vrm)->Apply(by_frames);
BENCHMARK(hair_strands)->Apply(by_frames);
BENCHMARK(hair_strands_as_vrm)->Apply(by_frames);
BENCHMARK(hair_strands_ten_times)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
