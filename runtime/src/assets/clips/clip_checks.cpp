#include "assets/clips/clip_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/math.hpp"
#include "base/text.hpp"

namespace flounce {
namespace {

/// Gives the number of keys that it left out.
template <typename Value>
std::size_t drop_bad_keys(Curve<Value>& curve) {
  const auto finite = [](const Value& value) {
    if constexpr (std::is_same_v<Value, float>) {
      return std::isfinite(value);
    } else {
      return is_finite(value);
    }
  };
  const std::size_t count = curve.times.size();
  const auto of_key = [count](auto& list, std::size_t key) {
    return std::span(list).subspan(key * (list.size() / count), list.size() / count);
  };
  Curve<Value> kept{curve.interpolation};
  for (std::size_t key = 0; key < count; ++key) {
    const float time = curve.times[key];
    if (std::isfinite(time) && (kept.times.empty() || time >= kept.times.back()) &&
        std::ranges::all_of(of_key(curve.values, key), finite)) {
      kept.times.push_back(time);
      std::ranges::copy(of_key(curve.values, key), std::back_inserter(kept.values));
      std::ranges::copy(of_key(curve.easings, key), std::back_inserter(kept.easings));
    }
  }
  if (kept.times.size() < count) {
    curve = std::move(kept);
  }
  return count - curve.times.size();
}

}  // namespace

void finish_clips(std::vector<Clip>& clips, Diagnostics& diagnostics) {
  for (std::size_t index = 0; index < clips.size(); ++index) {
    Clip& clip = clips[index];
    if (clip.name.empty()) {
      clip.name = indexed("animations", index);
    }
    std::size_t dropped = 0;
    const auto admit = [&](auto& curve) {
      dropped += drop_bad_keys(curve);
      if (!curve.times.empty()) {
        clip.duration = std::max(clip.duration, static_cast<double>(curve.times.back()));
      }
    };
    for (BoneTrack& track : clip.bones) {
      admit(track.position);
      admit(track.rotation);
      admit(track.scale);
    }
    for (MorphTrack& track : clip.morphs) {
      admit(track.weight);
    }
    if (dropped > 0) {
      diagnostics.warning(
          "", fmt::format("the clip {} has keys that are not finite or are out of order; "
                          "those are left out ({})",
                          in_quotes(clip.name), dropped));
    }
  }
}

}  // namespace flounce
