#include "real_dance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>

#include "collision/geometry.hpp"
#include "flounce/autorig.hpp"

namespace flounce::bench {
namespace {

std::string numbers_of(const Transform& transform) {
  const auto& [position, turn, scale] = transform;
  return fmt::format("[{},{},{},{},{},{},{}]", position.x, position.y, position.z, turn.x, turn.y,
                     turn.z, turn.w);
}

}  // namespace

std::filesystem::path test_models() {
  const char* data = std::getenv("FLOUNCE_TEST_DATA");
  return std::filesystem::path(data == nullptr ? FLOUNCE_BENCH_DIR "/../../../shared" : data) /
         "models";
}

std::optional<RealDance> RealDance::load(benchmark::State& state,
                                         const std::filesystem::path& input,
                                         const std::filesystem::path& rig) {
  const Result<LoadedScene> scene =
      load_input(input, {.rig = rig, .clip = (test_models() / "bvh/cmu_05_20_dance.bvh").string()});
  if (!scene) {
    state.SkipWithError("its model or its clip is not under FLOUNCE_TEST_DATA");
    return std::nullopt;
  }
  const Role& role = scene->roles[0];
  RealDance dance{role.avatar, {}};
  // It plays forward and then back, so that it never jumps; its first frame is a T-pose.
  constexpr double start = 0.1;  // s.
  const double length = role.clip->duration - start;
  for (int frame = 0; frame <= frame_count; ++frame) {
    const double time = start + std::abs(std::remainder(frame * frame_seconds, 2.0 * length));
    sample_clip(*role.clip, time,
                dance.poses.emplace_back(rest_pose(role.avatar->blueprint.model())));
  }
  return dance;
}

void RealDance::autorig() {
  Avatar rigged = *avatar;
  rigged.rig_file.rig = flounce::autorig(*rigged.model_file).rig;
  rigged.blueprint = *compile(rigged.rig_file.rig, rigged.model_file->model);
  avatar = std::make_shared<const Avatar>(std::move(rigged));
}

std::string RealDance::as_json() const {
  std::vector<std::string> bones;
  for (const Bone& bone : avatar->blueprint.model().bones) {
    const glm::vec3& scale = bone.rest.scale;
    bones.push_back(fmt::format(R"({{"name":{:?},"parent":{},"rest":{},"scale":[{},{},{}]}})",
                                bone.name, bone.parent, numbers_of(bone.rest), scale.x, scale.y,
                                scale.z));
  }
  std::vector<std::string> frames;
  for (const std::vector<Transform>& pose : poses) {
    std::vector<std::string> transforms(pose.size());
    std::ranges::transform(pose, transforms.begin(), numbers_of);
    frames.push_back(fmt::format("[{}]", fmt::join(transforms, ",")));
  }
  return fmt::format(R"("bones":[{}],"poses":[{}])", fmt::join(bones, ","), fmt::join(frames, ","));
}

void report_sinking(benchmark::State& state, const RealDance& dance, const Tracks& tracks) {
  constexpr float allowed = 0.005F;  // m.
  const Blueprint& blueprint = dance.avatar->blueprint;
  Character dancer(blueprint);
  const std::size_t count = tracks.rest.size();
  double sunk = 0.0;
  for (std::size_t frame = 1; frame < dance.poses.size(); ++frame) {
    dancer.update({dance.poses[frame]}, frame_seconds);
    std::vector<bool> is_sunk(count);
    for (Index body = 0; body < blueprint.bodies().size(); ++body) {
      const Geometry shape =
          make_geometry(blueprint.bodies()[body].shape, nullptr, glm::vec3(1.0F));
      const auto depth_of = [&](const auto& place, const glm::vec3& point) {
        const Collider collider{shape, {place.position, place.rotation}};
        return std::max(-nearest_surface(collider, point).distance, 0.0F);
      };
      const WorldTransform now = dancer.body_state(body).transform;
      const Transform rest = blueprint.rest_transform(body);
      for (std::size_t point = 0; point < count; ++point) {
        is_sunk[point] =
            is_sunk[point] || depth_of(now, tracks.frames.at((frame - 1) * count + point)) >
                                  depth_of(rest, tracks.rest[point]) + allowed;
      }
    }
    sunk += static_cast<double>(std::ranges::count(is_sunk, true));
  }
  state.counters["sunk_%"] = 100.0 * sunk / static_cast<double>(tracks.frames.size());
}

}  // namespace flounce::bench
