#include "bake/closed_clip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/math.hpp"
#include "base/text.hpp"

namespace flounce {
namespace {

/// What takes one value to another: a difference, or for rotations a rotation vector.
template <typename Value>
auto gap_between(const Value& from, const Value& to) {
  if constexpr (std::is_same_v<Value, glm::quat>) {
    return to_rotation_vector(to * glm::conjugate(from));
  } else {
    return to - from;
  }
}

template <typename Value, typename Gap>
Value across(const Value& from, const Gap& gap) {
  if constexpr (std::is_same_v<Value, glm::quat>) {
    return glm::normalize(from_rotation_vector(gap) * from);
  } else {
    return from + gap;
  }
}

/// Closes evenly spaced keys, of which there are three or more. False if they were closed already.
template <typename Value>
bool close_keys(std::vector<Value>& keys, std::size_t eased) {
  constexpr float unseen = 1e-4F;  // m, rad, or a fraction of a scale or a weight.
  const std::size_t last = keys.size() - 1;
  const auto gap = gap_between(keys.back(), keys.front());
  if (glm::length(gap) < unseen) {
    return false;
  }
  for (std::size_t key = 1; key <= last; ++key) {
    keys[key] = across(keys[key], gap * (static_cast<float>(key) / static_cast<float>(last)));
  }
  // s²(s − 1) is 0 at both ends, with a slope of 0 at the first and 1 at the second.
  const auto speed_gap = gap_between(keys[0], keys[1]) - gap_between(keys[last - 1], keys[last]);
  for (std::size_t step = 1; step < eased; ++step) {
    const float s = static_cast<float>(step) / static_cast<float>(eased);
    Value& key = keys[last - eased + step];
    key = across(key, speed_gap * (static_cast<float>(eased) * s * s * (s - 1.0F)));
  }
  return true;
}

/// Every bone and morph at each of `frames` + 1 times, with the model's bone rules worked in.
Clip resampled(const Clip& clip, const Model& model, std::size_t frames) {
  Clip copy{.name = clip.name, .duration = clip.duration, .physics = clip.physics};
  for (Index bone = 0; bone < model.bones.size(); ++bone) {
    copy.bones.push_back({bone});
  }
  for (Index morph = 0; morph < model.morphs.size(); ++morph) {
    copy.morphs.push_back({morph});
  }
  std::vector<float> weights(model.morphs.size());
  for (std::size_t frame = 0; frame <= frames; ++frame) {
    const double time = clip.duration * static_cast<double>(frame) / static_cast<double>(frames);
    const auto add_key = [&](auto& curve, const auto& value) {
      curve.times.push_back(static_cast<float>(time));
      curve.values.push_back(value);
    };
    std::vector<Transform> pose = rest_pose(model);
    std::ranges::transform(model.morphs, weights.begin(), &Morph::rest_weight);
    sample_clip(clip, time, pose, weights);
    for (BoneTrack& track : copy.bones) {
      add_key(track.position, pose[track.bone].position);
      add_key(track.rotation, pose[track.bone].rotation);
      add_key(track.scale, pose[track.bone].scale);
    }
    for (MorphTrack& track : copy.morphs) {
      add_key(track.weight, weights[track.morph]);
    }
  }
  return copy;
}

}  // namespace

std::shared_ptr<const Clip> closed_clip(std::shared_ptr<const Clip> clip, const Model& model,
                                        double fps, Diagnostics& diagnostics) {
  if (clip->duration <= 0.0) {
    return clip;
  }
  constexpr double easing_time = 0.25;  // s.
  constexpr double most_frames = 1e5;
  const double frames = std::clamp(std::round(clip->duration * fps), 2.0, most_frames);
  const auto eased = static_cast<std::size_t>(frames * std::min(easing_time / clip->duration, 0.5));
  Clip copy = resampled(*clip, model, static_cast<std::size_t>(frames));

  std::vector<std::string> open;
  for (BoneTrack& track : copy.bones) {
    const std::array changed{close_keys(track.position.values, eased),
                             close_keys(track.rotation.values, eased),
                             close_keys(track.scale.values, eased)};
    if (std::ranges::count(changed, true) > 0) {
      open.push_back(model.bones[track.bone].name);
    }
  }
  for (MorphTrack& track : copy.morphs) {
    if (close_keys(track.weight.values, eased)) {
      open.push_back(model.morphs[track.morph].name);
    }
  }
  if (open.empty()) {
    return clip;
  }
  const std::string others = open.size() > 1 ? fmt::format(" and {} more", open.size() - 1) : "";
  diagnostics.warning(
      "clip",
      fmt::format(
          "{} does not end as it begins, at {}{}; the loop spreads the difference over its length",
          in_quotes(clip->name), in_quotes(open.front()), others));
  return std::make_shared<const Clip>(std::move(copy));
}

}  // namespace flounce
