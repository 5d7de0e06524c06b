// Real MMD avatars with their own rigs, where FLOUNCE_TEST_DATA has them.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/gtc/quaternion.hpp>

#include "flounce/input.hpp"
#include "frames.hpp"
#include "stock_bullet/player.hpp"

namespace flounce::bench {
namespace {

struct AvatarFiles {
  const char* model;
  const char* clip;
};

constexpr AvatarFiles gene{"pmx/gene/Gene_light.pmx", "pmx/gene/apology.vmd"};
constexpr AvatarFiles uka{"pmx/uka/Uka.pmx", "bvh/cmu_05_20_dance.bvh"};
constexpr AvatarFiles miku{"pmx/appearance-miku/amiku.pmx", "bvh/cmu_05_20_dance.bvh"};

constexpr double clip_start = 0.1;  // The dance jumps from a T-pose in its first frame; s.
constexpr double settling = 1.0;    // Gaps count once the first pose's overlaps have opened; s.

std::optional<Role> load_role(benchmark::State& state, const AvatarFiles& files) {
  const char* data = std::getenv("FLOUNCE_TEST_DATA");
  const std::filesystem::path folder =
      std::filesystem::path(data == nullptr ? FLOUNCE_BENCH_DIR "/../../../shared" : data) /
      "models";
  const Result<LoadedScene> scene =
      load_input(folder / files.model, {.clip = (folder / files.clip).string()});
  if (!scene) {
    state.SkipWithError("its model or its clip is not under FLOUNCE_TEST_DATA");
    return std::nullopt;
  }
  return scene->roles[0];
}

/// Each frame's pose. The clip plays forward and then back, so that it never jumps.
std::vector<std::vector<Transform>> sample_poses(const Role& role) {
  std::vector<std::vector<Transform>> poses;
  const double length = role.clip->duration - clip_start;
  for (int frame = 0; frame <= frame_count; ++frame) {
    const double time = clip_start + std::abs(std::remainder(frame * frame_seconds, 2.0 * length));
    sample_clip(*role.clip, time, poses.emplace_back(rest_pose(role.avatar->blueprint.model())));
  }
  return poses;
}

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

/// `player` is a Character or a stock::Player.
template <typename Player>
void time_clip(benchmark::State& state, const Role& role, Player& player) {
  const Blueprint& blueprint = role.avatar->blueprint;
  const std::vector<std::vector<Transform>> poses = sample_poses(role);
  const std::vector<Index> joints = solved_joints(blueprint);
  std::size_t frame = 0;
  double sum = 0.0;
  double worst = 0.0;
  double count = 0.0;
  const auto measure = [&] {
    if (static_cast<double>(frame) * frame_seconds < settling) {
      return;
    }
    for (const Index joint : joints) {
      const double gap = joint_gap(blueprint.constraints()[joint], player.constraint_state(joint));
      sum += gap;
      worst = std::max(worst, gap);
      ++count;
    }
  };
  player.update({poses[0]}, 0.0);
  time_frames(state, [&](double) { player.update({poses[++frame]}, frame_seconds); }, measure);
  state.counters["gap_mean_mm"] = 1000.0 * sum / count;
  state.counters["gap_worst_mm"] = 1000.0 * worst;
}

void avatar_stock_bullet(benchmark::State& state, const AvatarFiles& files) {
  if (const std::optional<Role> role = load_role(state, files)) {
    stock::Player player(role->avatar->rig_file.rig, role->avatar->blueprint);
    time_clip(state, *role, player);
  }
}

void time_avatar(benchmark::State& state, const AvatarFiles& files, Solver solver) {
  if (const std::optional<Role> role = load_role(state, files)) {
    report_memory(state, role->avatar->blueprint, solver);
    Character character(role->avatar->blueprint, solver);
    time_clip(state, *role, character);
    state.counters["recoveries"] = static_cast<double>(character.counters().recoveries);
  }
}

void avatar(benchmark::State& state, const AvatarFiles& files) {
  time_avatar(state, files, Solver::bullet);
}

void avatar_wide(benchmark::State& state, const AvatarFiles& files) {
  time_avatar(state, files, Solver::wide);
}

BENCHMARK_CAPTURE(avatar_stock_bullet, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_wide, gene, gene)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_stock_bullet, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_wide, uka, uka)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_stock_bullet, miku, miku)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar, miku, miku)->Apply(by_frames);
BENCHMARK_CAPTURE(avatar_wide, miku, miku)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
