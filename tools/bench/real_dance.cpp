#include "real_dance.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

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
                                         const std::filesystem::path& input, bool autorig) {
  const Result<LoadedScene> scene =
      load_input(input, {.clip = (test_models() / "bvh/cmu_05_20_dance.bvh").string()});
  if (!scene) {
    state.SkipWithError("its model or its clip is not under FLOUNCE_TEST_DATA");
    return std::nullopt;
  }
  const Role& role = scene->roles[0];
  Avatar avatar = *role.avatar;
  if (autorig) {
    avatar.rig_file.rig = flounce::autorig(*avatar.model_file).rig;
    avatar.blueprint = *compile(avatar.rig_file.rig, avatar.model_file->model);
  }
  RealDance dance{std::make_shared<const Avatar>(std::move(avatar)), {}};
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

}  // namespace flounce::bench
