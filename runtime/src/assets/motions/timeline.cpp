#include <algorithm>
#include <bit>

#include "assets/motions/stance.hpp"

namespace flounce::motions {
namespace {

using Channels = std::array<float, sizeof(Stance) / sizeof(float)>;

/// The harmonic mean of the slopes on either side, which never overshoots (Fritsch and Butland).
float tangent_between(float before, float after) {
  return before * after > 0.0F ? 2.0F * before * after / (before + after) : 0.0F;
}

}  // namespace

Stance Stance::mirrored() const {
  const glm::vec3 turn(1.0F, -1.0F, -1.0F);
  return {place, {-shift.x, shift.y, shift.z}, hips * turn, chest * turn, head * turn, right, left};
}

Timeline& Timeline::then(float seconds, const Stance& stance) {
  times_.push_back(times_.back() + seconds);
  keys_.push_back(stance);
  return *this;
}

Loop Timeline::loop() const {
  return {times_.back(), [timeline = *this](float time) { return timeline.stance_at(time); }};
}

Stance Timeline::stance_at(float time) const {
  const std::size_t last = keys_.size() - 1;
  const auto key = static_cast<std::size_t>(
      std::upper_bound(times_.begin() + 1, times_.end() - 1, time) - times_.begin() - 1);
  const auto value = [&](std::size_t at, std::size_t channel) {
    return std::bit_cast<Channels>(keys_[at])[channel];
  };
  const float span = times_[key + 1] - times_[key];
  const float t = (time - times_[key]) / span;
  Channels channels{};
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const auto slope = [&](std::size_t from) {
      from %= last;  // It loops.
      return (value(from + 1, channel) - value(from, channel)) / (times_[from + 1] - times_[from]);
    };
    const float leaving = tangent_between(slope(key + last - 1), slope(key));
    const float arriving = tangent_between(slope(key), slope(key + 1));
    channels[channel] =
        std::lerp(value(key, channel), value(key + 1, channel), t * t * (3.0F - 2.0F * t)) +
        span * t * (1.0F - t) * (leaving * (1.0F - t) - arriving * t);
  }
  return std::bit_cast<Stance>(channels);
}

}  // namespace flounce::motions
