// Playing samples: keeping to the player's clock, and hiding what the tracker left out.
#include <algorithm>
#include <utility>

#include "base/signal_track.hpp"

namespace flounce {

// How far ahead of the last sample, or of the player, the next may be.
double SignalTrack::reach() const {
  return std::max(delay_, interval_ > 0.0 ? std::max(4.0 * interval_, 0.1) : 2.0);
}

// Whether a sample that has just come is neither too old to be played nor far ahead.
bool SignalTrack::is_in_step(double stamp, double time) const {
  return time - stamp <= std::max({delay_, 1.5 * interval_, 0.05}) &&
         stamp - time <= std::max(delay_, 0.1);
}

void SignalTrack::begin_fade(double seconds) {
  if (played_) {
    fade_from_ = shown_;
    fade_length_ = fade_left_ = std::max(fade_left_, std::min(seconds, longest_fade));
  }
}

// The last sample has been held, and the curve to the one at `time` is already under way.
void SignalTrack::blend_over_gap(double time) {
  const double held = played_ ? *played_ - delay_ - recent(0).time : 0.0;
  // With little delay every sample is held for a while, which is no gap.
  const bool were_lost = interval_ > 0.0 && time - recent(0).time > 1.5 * interval_;
  const double interval = interval_ > 0.0 ? interval_ : 0.1;
  if (held > (were_lost ? 1e-3 : std::max(interval, 2.5 * interval - delay_))) {
    counters_.gaps += fade_left_ == fade_length_ && fade_left_ > 0.0 ? 0 : 1;
    begin_fade(2.0 * held);
  }
}

void SignalTrack::follow_clock(double time) {
  // The player has come to a sample that seemed far ahead: both had only paused.
  if (const double due = stray_.time + offset_;
      strays_ > 0 && due > recent(0).time && due <= time + delay_) {
    --counters_.mistimed;
    push(due, stray_.values);
  }
  // The player's clock has gone back on a track that has been running.
  if (has_forgotten_ && played_ && time < *played_ - 0.1) {
    begin_fade(longest_fade);
  }
  constexpr int enough = 3;
  if (std::exchange(is_fresh_, false)) {
    misses_ = is_in_step(recent(0).time, time) ? 0 : misses_ + 1;
  }
  if (misses_ < enough) {
    return;
  }
  const double shift =
      is_in_step(recent(0).time - offset_, time) ? -offset_ : time - recent(0).time;
  for (Sample& sample : samples_) {
    sample.time += shift;
  }
  filtered_times_.fill(recent(0).time);
  offset_ += shift;
  misses_ = 0;
  ++counters_.resynchronisations;
  begin_fade(std::max(2.0 * std::abs(shift), 0.1));
}

void SignalTrack::play_curve(double time) {
  const std::span samples = std::span(samples_).first(count_);
  const auto later = std::ranges::upper_bound(samples, time, {}, &Sample::time) - samples.begin();
  std::array<const Sample*, 4> near{};
  for (std::ptrdiff_t i = 0; i < 4; ++i) {
    near[i] = &samples[std::clamp(later + i - 2, {}, std::ssize(samples) - 1)];
  }
  near[0] = near[1]->arrival == Arrival::smooth ? near[0] : near[1];
  near[3] = near[3]->arrival == Arrival::smooth ? near[3] : near[2];
  near[2] = near[2]->arrival == Arrival::jump ? near[1] : near[2];
  const std::array weights =
      cubic_weights({near[0]->time, near[1]->time, near[2]->time, near[3]->time}, time);
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    shown_[i] = interpolate(
        signals_[i],
        {near[0]->values[i], near[1]->values[i], near[2]->values[i], near[3]->values[i]}, weights);
  }
}

std::span<const glm::dvec4> SignalTrack::at(double time) {
  if (count_ == 0) {
    return {};
  }
  if (!std::isfinite(time)) {
    time = played_.value_or(recent(0).time + delay_);
  }
  fade_left_ = std::max(fade_left_ - std::max(time - played_.value_or(time), 0.0), 0.0);
  follow_clock(time);
  played_ = time;
  play_curve(time - delay_);
  if (fade_left_ > 0.0) {
    const double fraction = glm::smoothstep(0.0, fade_length_, fade_length_ - fade_left_);
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      shown_[i] = crossfade(signals_[i], fade_from_[i], shown_[i], fraction);
    }
  }
  return shown_;
}

}  // namespace flounce
