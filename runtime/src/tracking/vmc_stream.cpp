#include "tracking/vmc_stream.hpp"

#include <algorithm>

namespace flounce {
namespace {

constexpr double burst = 0.004;  // s.

/// Room for the most samples that the delay can span, so that a track never grows.
std::size_t room_for(double delay) { return 8 + static_cast<std::size_t>(delay / burst); }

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
  flush(time, burst);
  std::ranges::copy(values, pending_.begin());
  pending_since_ = pending_since_.value_or(time);
}

// A slow tracker's next sample would not be there in time. The delay changes by playing a little
// slower or faster.
void VmcStream::suit_delay(double seconds) {
  constexpr double longest = 0.25;  // s.
  const double needed = least_delay_ > 0.0 ? std::min(1.5 * track_.interval(), longest) : 0.0;
  const double most = 0.1 * seconds;
  track_.set_delay(
      std::clamp(std::max(least_delay_, needed), track_.delay() - most, track_.delay() + most));
}

std::span<const glm::dvec4> VmcStream::at(double time) {
  flush(time, track_.empty() ? 0.0 : std::min(burst, least_delay_));
  suit_delay(std::abs(time - played_.value_or(time)));
  played_ = time;
  return track_.at(time);
}

void VmcStream::count_in(VmcStatus& status) const {
  status.bad += track_.counters().bad;
  status.gaps = std::max(status.gaps, track_.counters().gaps);
}

}  // namespace flounce
