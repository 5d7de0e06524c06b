#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/noise_filter.hpp"
#include "base/signals.hpp"
#include "flounce/tracking_counters.hpp"

namespace flounce {

/// A jitter buffer: it takes timestamped samples of some signals as a tracker really sends them,
/// and plays them smoothly, a fixed time late. Times are in seconds.
class SignalTrack {
 public:
  /// It keeps `room` samples, at least 4, and allocates for more only if the delay spans more.
  SignalTrack(double delay, std::size_t room);

  [[nodiscard]] double delay() const { return delay_; }
  void set_delay(double delay) { delay_ = delay; }
  /// The usual time between samples, or 0 until it is known.
  [[nodiscard]] double interval() const { return interval_; }
  /// As for a PoseTrack.
  void set_smoothing(double smoothing) { smoothing_ = std::min(smoothing, 1e3); }

  /// Starts afresh on these signals, and sets their memory aside.
  void set_signals(std::span<const Signal> signals);
  [[nodiscard]] std::span<const Signal> signals() const { return signals_; }

  /// Takes a value for each signal.
  void add(double stamp, std::span<const glm::dvec4> values);
  /// Counts a sample as mistimed and gives true, if it is a little late or has no time.
  [[nodiscard]] bool drops_as_late(double stamp);
  void clear();
  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// Empty until there is a sample; valid until the next call.
  [[nodiscard]] std::span<const glm::dvec4> at(double time);

  [[nodiscard]] const TrackingCounters& counters() const { return counters_; }

 private:
  static constexpr double longest_fade = 0.5;

  struct Sample {
    double time = 0.0;
    std::vector<glm::dvec4> values;
    Arrival arrival = Arrival::smooth;
  };

  /// Counts back from the newest, which is 0.
  [[nodiscard]] Sample& recent(std::size_t age) { return samples_[count_ - 1 - age]; }
  [[nodiscard]] bool take_values(std::span<const glm::dvec4> values);
  /// The fraction of the way from its last value to its new one that a signal may go.
  [[nodiscard]] double weigh_doubt(std::size_t signal, bool is_held);
  void hold_back(double stamp);
  void push(double time, std::span<const glm::dvec4> values);
  void filter_newest();
  void judge_newest();
  void remove(std::size_t index);

  [[nodiscard]] bool is_in_step(double stamp, double time) const;
  [[nodiscard]] double reach() const;
  void follow_clock(double time);
  void blend_over_gap(double time);
  void begin_fade(double seconds);
  void play_curve(double time);

  double delay_;
  double smoothing_ = 1.0;
  std::vector<Signal> signals_;
  std::vector<Sample> samples_;  ///< Oldest first. Those past `count_` are kept for their memory.
  std::size_t count_ = 0;
  bool has_forgotten_ = false;  ///< The first sample has gone.
  double interval_ = 0.0;
  TrackingCounters counters_;

  std::vector<glm::dvec4> incoming_;
  bool was_bad_ = false;
  std::vector<double> doubts_;  ///< For each signal, from 0 to 1 as it has lately been held.
  std::vector<NoiseFilter> filters_;
  std::array<double, 4> filtered_times_{};  ///< Newest first.

  double offset_ = 0.0;               ///< From the tracker's clock to the player's.
  Sample stray_;                      ///< The last that was mistimed, at its own stamp.
  int strays_ = 0;                    ///< How many in a row have followed one another.
  std::optional<double> strayed_at_;  ///< The player's time at the first of those.
  bool is_fresh_ = false;             ///< A sample has come since the track was last played.
  int misses_ = 0;  ///< How many fresh ones in a row were far from the player's clock.

  std::optional<double> played_;  ///< The time that `shown_` is for.
  std::vector<glm::dvec4> shown_;
  std::vector<glm::dvec4> fade_from_;
  double fade_length_ = 0.0;
  double fade_left_ = 0.0;
};

}  // namespace flounce
