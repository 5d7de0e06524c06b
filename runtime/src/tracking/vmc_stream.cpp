#include "tracking/vmc_stream.hpp"

#include <algorithm>

namespace flounce {
namespace {

/// Samples that come within this of one another count as one, so at most 250 a second are kept; s.
constexpr double least_interval = 0.004;

/// Room for the most samples that the delay can span, so that a track never grows.
std::size_t room_for(double delay) { return 8 + static_cast<std::size_t>(delay / least_interval); }

}  // namespace

VmcStream::VmcStream(std::span<const Signal> signals, const VmcOptions& options)
    : track_(options.delay, room_for(options.delay)),
      least_delay_(options.delay),
      pending_(signals.size()) {
  track_.set_smoothing(options.smoothing);
  track_.set_signals(signals);
}

void VmcStream::flush(double time, double wait) {
  if (pending_since_ && std::abs(time - *pending_since_) >= wait) {
    track_.add(*pending_since_, pending_);
    pending_since_.reset();
  }
}

void VmcStream::put(double time, std::span<const glm::dvec4> values) {
  flush(time, least_interval);
  std::ranges::copy(values, pending_.begin());
  pending_since_ = pending_since_.value_or(time);
}

// A slow tracker's next sample would not be there in time. The delay changes by playing a little
// slower or faster.
void VmcStream::adapt_delay(double seconds) {
  constexpr double longest = 0.25;      // s.
  constexpr double intervals = 1.5;     // The delay, in times between samples.
  constexpr double speed_change = 0.1;  // The most, as a fraction of real time.
  const double needed = least_delay_ > 0.0 ? std::min(intervals * track_.interval(), longest) : 0.0;
  const double most = speed_change * seconds;
  track_.set_delay(
      std::clamp(std::max(least_delay_, needed), track_.delay() - most, track_.delay() + most));
}

std::span<const glm::dvec4> VmcStream::at(double time) {
  flush(time, track_.empty() ? 0.0 : std::min(least_interval, least_delay_));
  adapt_delay(std::abs(time - played_.value_or(time)));
  played_ = time;
  return track_.at(time);
}

void VmcStream::add_counters_to(VmcStatus& status) const {
  status.bad += track_.counters().bad;
  status.gaps = std::max(status.gaps, track_.counters().gaps);
}

}  // namespace flounce
