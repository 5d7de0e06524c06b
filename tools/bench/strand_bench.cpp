#include <glm/geometric.hpp>

#include "dancer.hpp"
#include "flounce/character.hpp"
#include "frames.hpp"
#include "node_peer.hpp"

namespace flounce::bench {
namespace {

void hair_strands_three_vrm(benchmark::State& state) { time_on_node(state, "hair.mjs"); }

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

/// How far tips stray from the 60 fps run, as a percentage of the chain.
double straying(const Blueprint& blueprint, int fps) {
  const std::vector<glm::dvec3> usual = tips_of_dance(blueprint, 60);
  const std::vector<glm::dvec3> other = tips_of_dance(blueprint, fps);
  double sum = 0.0;
  for (std::size_t tip = 0; tip < usual.size(); ++tip) {
    sum += glm::distance(usual[tip], other[tip]);
  }
  return 100.0 * sum / static_cast<double>(usual.size()) / (hair::links * hair::link_length);
}

Frames dance(const Blueprint& blueprint, std::size_t prop_count) {
  Character character(blueprint);
  const Scenery scenery(prop_count);
  character.set_props(scenery.props);
  const std::vector<Transform> pose = rest_pose(blueprint.model());
  character.update({.pose = pose, .props = scenery.places}, 0.0);
  Frames frames;
  for (int frame = 1; frame <= frame_count; ++frame) {
    const FrameInput input{
        .pose = pose, .root = dancer_root(frame * frame_seconds), .props = scenery.places};
    frames.push_back(timed([&] { character.update(input, frame_seconds); }));
  }
  return frames;
}

void time_strand(benchmark::State& state, const Blueprint& blueprint, std::size_t props = 0) {
  state.counters["stray_30fps_%"] = straying(blueprint, 30);
  state.counters["stray_144fps_%"] = straying(blueprint, 144);
  report_frames(state, best_frames([&] { return dance(blueprint, props); }));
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

void hair_strands_among_props(benchmark::State& state) {
  time_strand(state, hair::as_strand(hair::strand(), {}), 200);
}

BENCHMARK(hair_strands_three_vrm)->Apply(by_frames);
BENCHMARK(hair_strands)->Apply(by_frames);
BENCHMARK(hair_strands_as_vrm)->Apply(by_frames);
BENCHMARK(hair_strands_among_props)->Apply(by_frames);
BENCHMARK(hair_strands_ten_times)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
