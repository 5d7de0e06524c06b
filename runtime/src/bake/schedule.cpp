#include "bake/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bake/closed_clip.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace flounce {
namespace {

bool moves(const Motion& motion) { return motion.keys.size() > 1 || motion.path; }

bool anything_travels(const Scene& scene) {
  return std::ranges::any_of(scene.characters, moves, &SceneCharacter::motion) ||
         std::ranges::any_of(scene.props, moves, &SceneProp::motion);
}

constexpr std::size_t fewest_loop_frames = 2;

std::size_t count_of(double number) { return static_cast<std::size_t>(std::llround(number)); }

double whole_clips(double seconds, const Clip& clip) {
  return std::max(std::round(seconds / clip.duration), 1.0) * clip.duration;
}

/// One cycle of a motion, with a key at each frame.
std::vector<MotionKey> cycle_keys(const Motion& motion, const Schedule& schedule) {
  const std::optional<Route> route =
      motion.path ? std::optional(Route(*motion.path)) : std::nullopt;
  std::vector<MotionKey> keys;
  for (std::size_t frame = 0; frame <= schedule.frames; ++frame) {
    const double time = schedule.time_of(frame);
    const MotionSample at =
        route ? MotionSample{route->at_time(time)} : sample_motion(motion, time);
    keys.push_back({time, at.transform.position, at.transform.rotation, at.scale,
                    teleport_between(motion, keys.empty() ? time : keys.back().time, time)});
  }
  const glm::vec3 growth = keys.back().scale - keys.front().scale;
  for (MotionKey& key : keys) {
    key.scale -= growth * static_cast<float>(key.time / schedule.time_of(schedule.frames));
  }
  return keys;
}

/// Each earlier cycle is placed so that it ends where the next begins, as strides of a walk do.
Motion repeated(const Motion& motion, const Schedule& schedule) {
  const std::vector<MotionKey> cycle = cycle_keys(motion, schedule);
  const auto turn_of = [](const MotionKey& key) { return glm::dquat(to_quaternion(key.rotation)); };
  const glm::dquat back =
      glm::normalize(turn_of(cycle.front()) * glm::conjugate(turn_of(cycle.back())));

  std::vector<MotionKey> keys(schedule.first + cycle.size());
  std::ranges::copy_backward(cycle, keys.end());
  keys[schedule.first].teleport = cycle.back().teleport;
  for (std::size_t frame = schedule.first; frame-- > 0;) {
    MotionKey& key = keys[frame] = keys[frame + schedule.frames];
    key.position = cycle.front().position + back * (key.position - cycle.back().position);
    key.rotation = glm::quat(glm::normalize(back * turn_of(key)));
  }
  for (std::size_t frame = 0; frame < keys.size(); ++frame) {
    keys[frame].time = schedule.time_of(frame);
  }
  return {std::move(keys)};
}

}  // namespace

double bake_duration(const LoadedScene& scene) {
  double clips = 0.0;  // The longest; s.
  for (const Role& role : scene.roles) {
    clips = role.clip ? std::max(clips, role.clip->duration) : clips;
  }
  const double own = scene.scene.duration;
  // A program may have set a duration since the model was loaded.
  const bool has_none =
      scene.duration_source == DurationSource::no_scene && own == Scene().duration;
  if (has_none && clips > 0.0 && !anything_travels(scene.scene)) {
    return clips;
  }
  return has_none || scene.duration_source == DurationSource::another_clip ? std::max(own, clips)
                                                                           : own;
}

double loop_duration(const LoadedScene& scene, Index role) {
  if (const std::optional<Attachment>& attach = scene.scene.characters[role].attach) {
    return loop_duration(scene, attach->character);
  }
  if (const std::optional<Path>& path = scene.scene.characters[role].motion.path;
      path && path->loop) {
    if (const double lap = Route(*path).duration(); std::isnormal(lap)) {
      return lap;
    }
  }
  const Clip* clip = scene.roles[role].clip.get();
  if (clip == nullptr || clip->duration <= 0.0) {
    return scene.scene.duration;
  }
  return anything_travels(scene.scene) ? whole_clips(scene.scene.duration, *clip) : clip->duration;
}

Schedule plan_frames(const LoadedScene& scene, Index role, const BakeOptions& options,
                     Diagnostics& diagnostics) {
  const double cycle =
      options.duration.value_or(options.loop ? loop_duration(scene, role) : bake_duration(scene));
  // Past this, the floats that glTF keeps time in would space the keys unevenly.
  constexpr int most_frames = 1'000'000;
  if ((cycle + (options.loop ? options.settle : 0.0)) * options.fps > most_frames) {
    diagnostics.error(
        "duration",
        fmt::format("a bake has at most {} frames; lower the duration or the rate", most_frames));
    return {};
  }
  const std::size_t frames = count_of(cycle * options.fps);
  if (!options.loop) {
    return {.fps = options.fps, .frames = frames};
  }
  if (frames < fewest_loop_frames) {
    diagnostics.error(
        "duration",
        fmt::format("a loop needs two frames or more, and {} s holds fewer at {} a second",
                    to_text(cycle), to_text(options.fps)));
    return {};
  }
  const Clip* clip = scene.roles[role].clip.get();
  if (clip != nullptr && clip->duration > 0.0 &&
      std::abs(whole_clips(cycle, *clip) - cycle) * options.fps > 0.5) {
    diagnostics.warning(
        "duration",
        fmt::format(
            "a loop of {} s cuts the clip {} short, so its end blends two poses; {} s would not",
            to_text(cycle), in_quotes(clip->name), to_text(whole_clips(cycle, *clip))));
  }
  constexpr double longest_fade = 1.0;  // s.
  return {.fps = static_cast<double>(frames) / cycle,
          .first = frames * count_of(std::max(std::ceil(options.settle / cycle), 1.0)),
          .frames = frames,
          .lead_in = std::clamp(count_of(longest_fade * options.fps), fewest_loop_frames, frames)};
}

void hold_clip_ends(LoadedScene& scene, const Schedule& schedule) {
  for (Role& role : scene.roles) {
    if (role.clip && count_of(role.clip->duration * schedule.fps) == schedule.frames) {
      Clip held = *role.clip;
      held.duration = schedule.time_of(schedule.frames + 1);
      role.clip = std::make_shared<const Clip>(std::move(held));
    }
  }
}

void repeat_scene(LoadedScene& scene, const Schedule& schedule, Diagnostics& diagnostics) {
  const auto repeat = [&](Motion& motion) {
    if (moves(motion)) {
      motion = repeated(motion, schedule);
    }
  };
  for (SceneProp& prop : scene.scene.props) {
    repeat(prop.motion);
  }
  for (Index index = 0; index < scene.roles.size(); ++index) {
    repeat(scene.scene.characters[index].motion);
    if (Role& role = scene.roles[index]; role.clip) {
      role.clip = closed_clip(role.clip, role.avatar->blueprint.model(), schedule.fps, diagnostics);
    }
  }
}

}  // namespace flounce
