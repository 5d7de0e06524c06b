// Taking samples in: which to trust, and where they go in time.
#include "base/signal_track.hpp"

#include <algorithm>
#include <utility>

namespace flounce {
namespace {

constexpr double quick_succession = 0.1;  // Samples this near say something of one another; s.

}  // namespace

SignalTrack::SignalTrack(double delay, std::size_t room)
    : delay_(delay > 0.0 ? delay : 0.0), samples_(room) {}

void SignalTrack::set_signals(std::span<const Signal> signals) {
  signals_.assign(signals.begin(), signals.end());
  for (Sample& sample : samples_) {
    sample.values.resize(signals.size());
  }
  for (std::vector<glm::dvec4>* values : {&incoming_, &stray_.values, &shown_, &fade_from_}) {
    values->resize(signals.size());
  }
  doubts_.resize(signals.size());
  filters_.assign(signals.size(), {});
  clear();
}

void SignalTrack::clear() {
  count_ = 0;
  std::ranges::fill(doubts_, 0.0);
  strays_ = misses_ = 0;
  interval_ = offset_ = fade_left_ = 0.0;
  has_forgotten_ = is_fresh_ = false;
  played_.reset();
}

bool SignalTrack::drops_as_late(double stamp) {
  const double age = count_ > 0 ? recent(0).time - (stamp + offset_) : -1.0;
  const bool drops = !std::isfinite(stamp) || (age >= 0.0 && age <= quick_succession);
  counters_.samples += drops ? 1 : 0;
  counters_.mistimed += drops ? 1 : 0;
  return drops;
}

void SignalTrack::add(double stamp, std::span<const glm::dvec4> values) {
  if (drops_as_late(stamp)) {
    return;
  }
  ++counters_.samples;
  if (!take_values(values)) {
    return;
  }
  const double time = stamp + offset_;
  const double last = count_ > 0 ? recent(0).time : time;
  if (time < last || time > std::max(last, played_.value_or(last)) + reach()) {
    hold_back(stamp);
  } else {
    push(time, incoming_);
  }
}

// A lone bad sample is dropped, and the curve spans it. If more follow, as when a tracker has lost
// a hand, only the bad signals are held and the others go on.
bool SignalTrack::take_values(std::span<const glm::dvec4> values) {
  const auto is_good = [&](std::size_t i) {
    const bool is_lost = is_rotation(signals_[i]) && glm::length(values[i]) < 1e-6 && count_ > 0 &&
                         glm::length(recent(0).values[i]) >= 1e-6;
    return is_plausible(signals_[i], values[i]) && !is_lost;
  };
  bool is_bad = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    is_bad |= !is_good(i);
  }
  counters_.bad += is_bad ? 1 : 0;
  const bool goes_on = std::exchange(was_bad_, is_bad) && count_ > 0;
  if (is_bad && !goes_on) {
    return false;
  }
  std::ranges::copy(values, incoming_.begin());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const bool is_held = is_bad && !is_good(i); is_held || doubts_[i] > 0.0) {
      const glm::dvec4& last = recent(0).values[i];
      const double fraction = weigh_doubt(i, is_held);
      incoming_[i] = is_held ? last : crossfade(signals_[i], last, values[i], fraction);
    }
  }
  return true;
}

// A signal that was held comes back as after a gap: in twice the time, along a smoothstep.
double SignalTrack::weigh_doubt(std::size_t signal, bool is_held) {
  const double before = doubts_[signal];
  const double step = (interval_ > 0.0 ? interval_ : quick_succession) / longest_fade;
  const double now = std::clamp(before + (is_held ? 2.0 * step : -step), 0.0, 1.0);
  doubts_[signal] = now;
  return is_held ? 0.0 : 1.0 - glm::smoothstep(0.0, 1.0, now) / glm::smoothstep(0.0, 1.0, before);
}

// One sample far from the rest is a mistake. Several that follow one another are on a new clock.
void SignalTrack::hold_back(double stamp) {
  strays_ = strays_ > 0 && stamp > stray_.time ? strays_ + 1 : 1;
  if (strays_ == 1) {
    strayed_at_ = played_;
  }
  // Within one frame of the player's, they may be a backlog that good ones will follow.
  const int enough = played_ && played_ == strayed_at_ ? 30 : 3;
  if (strays_ < enough) {
    stray_.time = stamp;
    stray_.values = incoming_;
    ++counters_.mistimed;
    return;
  }
  ++counters_.resynchronisations;
  begin_fade(longest_fade);
  count_ = 0;
  interval_ = 0.0;
  has_forgotten_ = false;
  offset_ = !played_ || is_in_step(stamp, *played_) ? 0.0 : *played_ - stamp;
  push(stamp + offset_, incoming_);
}

void SignalTrack::push(double time, std::span<const glm::dvec4> values) {
  if (count_ > 0) {
    blend_over_gap(time);
    const double step = time - recent(0).time;
    interval_ = interval_ > 0.0 ? std::lerp(interval_, std::min(step, 3.0 * interval_), 0.1) : step;
  }
  // The curve needs two samples from before the time that is playing, and one more is spare.
  if (count_ == samples_.size() && samples_[3].time < time - delay_) {
    remove(0);
    has_forgotten_ = true;
  }
  samples_.resize(std::max(samples_.size(), ++count_));
  Sample& sample = recent(0);
  sample.time = time;
  sample.arrival = Arrival::smooth;
  sample.values.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    sample.values[i] =
        aligned(signals_[i], values[i], count_ > 1 ? recent(1).values[i] : values[i]);
  }
  strays_ = 0;
  is_fresh_ = true;
  filter_newest();
  judge_newest();
}

void SignalTrack::remove(std::size_t index) {
  const auto place = samples_.begin() + static_cast<std::ptrdiff_t>(index);
  std::rotate(place, place + 1, samples_.end());
  --count_;
}

void SignalTrack::filter_newest() {
  if (!(smoothing_ > 0.0)) {
    return;
  }
  Sample& sample = recent(0);
  const double step = sample.time - filtered_times_[0];
  if (count_ == 1 || step < 1e-6 || step > 2.0 * quick_succession) {
    filtered_times_.fill(sample.time);
    for (std::size_t i = 0; i < filters_.size(); ++i) {
      filters_[i].restart(sample.values[i]);
    }
    return;
  }
  filtered_times_ = {sample.time, filtered_times_[0], filtered_times_[1], filtered_times_[2]};
  const NoiseFilter::Tick tick(filtered_times_, smoothing_);
  for (std::size_t i = 0; i < filters_.size(); ++i) {
    if (signals_[i] != Signal::held) {
      sample.values[i] = filters_[i].filter(signals_[i], sample.values[i], tick);
    }
  }
}

// The delay leaves time to take a spike back before it plays.
void SignalTrack::judge_newest() {
  if (count_ < 3 || recent(0).time - recent(2).time > 2.0 * quick_succession) {
    return;
  }
  const double ratio = (recent(0).time - recent(1).time) / (recent(1).time - recent(2).time);
  bool has_spike = false;
  Arrival arrival = Arrival::smooth;
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    const std::array values{recent(2).values[i], recent(1).values[i], recent(0).values[i]};
    has_spike |= is_spike(signals_[i], values);
    arrival = std::max(arrival, arrival_of(signals_[i], values, ratio));
  }
  if (!has_spike) {
    recent(0).arrival = arrival;
    return;
  }
  remove(count_ - 2);
  ++counters_.bad;
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    recent(0).values[i] = aligned(signals_[i], recent(0).values[i], recent(1).values[i]);
    filters_[i].restart(recent(0).values[i]);
  }
}

}  // namespace flounce
