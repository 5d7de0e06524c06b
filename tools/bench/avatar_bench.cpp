// Real MMD avatars with their own rigs, where FLOUNCE_TEST_DATA has them.
#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "dancer.hpp"
#include "node_peer.hpp"
#include "real_dance.hpp"
#include "stock_bullet/player.hpp"

namespace flounce::bench {
namespace {

constexpr const char* gene = "pmx/gene/Gene_light.pmx";
constexpr const char* uka = "pmx/uka/Uka.pmx";
constexpr const char* miku = "pmx/appearance-miku/amiku.pmx";

/// How far a 6DOF or cone-twist joint's frame B lies outside its linear limits; m.
float joint_gap(const Constraint& joint, const ConstraintState& frames) {
  const glm::vec3 offset = glm::conjugate(frames.frame_a.rotation) *
                           glm::vec3(frames.frame_b.position - frames.frame_a.position);
  const glm::vec3 excess =
      offset - glm::min(glm::max(offset, joint.linear.lower), joint.linear.upper);
  return glm::length(excess *
                     glm::vec3(glm::lessThanEqual(joint.linear.lower, joint.linear.upper)));
}

/// Those that hold a dynamic body.
std::vector<Index> solved_joints(const Blueprint& blueprint) {
  const auto is_dynamic = [&](const std::string& name) {
    return blueprint.bodies()[blueprint.find(PartKind::body, name).value_or(0)].mass > 0.0F;
  };
  std::vector<Index> joints;
  for (Index index = 0; index < blueprint.constraints().size(); ++index) {
    if (const Constraint& joint = blueprint.constraints()[index];
        is_dynamic(joint.a) || is_dynamic(joint.b)) {
      joints.push_back(index);
    }
  }
  return joints;
}

/// `make` gives a Character or a stock::Player.
template <typename Make>
void time_dance(benchmark::State& state, const RealDance& dance, const Make& make,
                const Scenery& scenery = Scenery()) {
  constexpr std::size_t settling = 60;  // Gaps count once the first pose's overlaps have opened.
  const Blueprint& blueprint = dance.avatar->blueprint;
  const std::vector<Index> joints = solved_joints(blueprint);
  double sum = 0.0;
  double worst = 0.0;
  double count = 0.0;
  const auto measure = [&](const auto& player, std::size_t frame) {
    for (const Index joint : std::span(joints).first(frame < settling ? 0 : joints.size())) {
      const double gap = joint_gap(blueprint.constraints()[joint], player.constraint_state(joint));
      sum += gap;
      worst = std::max(worst, gap);
      ++count;
    }
  };
  dance.time(state, make, measure, scenery.places);
  state.counters["gap_mean_mm"] = 1000.0 * sum / count;
  state.counters["gap_worst_mm"] = 1000.0 * worst;
}

void avatar_stock_bullet(benchmark::State& state, const char* model) {
  if (const std::optional<RealDance> dance = RealDance::load(state, test_models() / model)) {
    const Avatar& avatar = *dance->avatar;
    time_dance(state, *dance, [&] { return stock::Player(avatar.rig_file.rig, avatar.blueprint); });
  }
}

void avatar_babylon_mmd(benchmark::State& state, const char* model) {
  if (const std::optional<RealDance> dance = RealDance::load(state, test_models() / model)) {
    time_on_node(state, "avatar_mmd.mjs", '{' + dance->as_json() + '}', test_models() / model);
  }
}

void time_avatar(benchmark::State& state, const char* model, Solver solver, std::size_t props = 0) {
  if (const std::optional<RealDance> dance = RealDance::load(state, test_models() / model)) {
    report_memory(state, dance->avatar->blueprint, solver);
    const Scenery scenery(props);
    const auto make = [&] {
      Character character(dance->avatar->blueprint, solver);
      character.set_props(scenery.props);
      return character;
    };
    time_dance(state, *dance, make, scenery);
  }
}

void avatar(benchmark::State& state, const char* model) {
  time_avatar(state, model, Solver::bullet);
}

void avatar_wide(benchmark::State& state, const char* model) {
  time_avatar(state, model, Solver::wide);
}

void avatar_among_props(benchmark::State& state, const char* model) {
  time_avatar(state, model, Solver::bullet, 200);
}

/// Sampling a VMD, with the model's IK and inheritance.
void avatar_ik(benchmark::State& state) {
  const Result<ModelFile> file = load_model(test_models() / gene);
  const auto clips = file ? load_clips(test_models() / "pmx/gene/apology.vmd", *file)
                          : Result<std::vector<Clip>>();
  if (!clips) {
    state.SkipWithError("its model or its clip is not under FLOUNCE_TEST_DATA");
    return;
  }
  const Clip& clip = clips->front();
  std::vector<Transform> pose = rest_pose(*file->model);
  time_frames(state, [&](double time) { sample_clip(clip, std::fmod(time, clip.duration), pose); });
}

BENCHMARK(avatar_ik)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_stock_bullet, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_babylon_mmd, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_wide, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_stock_bullet, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_babylon_mmd, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_wide, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_stock_bullet, miku, miku)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_babylon_mmd, miku, miku)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar, miku, miku)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_wide, miku, miku)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_among_props, gene, gene)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
