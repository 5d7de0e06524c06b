#pragma once

#include "base/signal_track.hpp"
#include "flounce/vmc.hpp"

namespace flounce {

/// One bone's values over time, or the face's. VMC marks no frames, and any packet may be lost, so
/// each has a track of its own.
class VmcStream {
 public:
  VmcStream(std::span<const Signal> signals, const VmcOptions& options);

  /// Of those that come together, as after a stall or in a flood, only the last is kept.
  void put(double time, std::span<const glm::dvec4> values);

  /// Empty until something has been put.
  [[nodiscard]] std::span<const glm::dvec4> at(double time);

  /// Adds its spikes and gaps.
  void add_counters_to(VmcStatus& status) const;

 private:
  /// Adds the pending sample to the track, once it is `wait` seconds old.
  void flush(double time, double wait);
  void adapt_delay(double seconds);

  SignalTrack track_;
  double least_delay_;
  std::optional<double> played_;
  std::vector<glm::dvec4> pending_;
  std::optional<double> pending_since_;
};

}  // namespace flounce
