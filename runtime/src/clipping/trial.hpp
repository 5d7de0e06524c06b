#pragma once

#include <atomic>
#include <mutex>

#include "clipping/gauge.hpp"
#include "flounce/clipping.hpp"

namespace flounce::clipping {

/// A stretch of a clip, which loops if it is longer.
struct Excerpt {
  const Clip* clip = nullptr;
  double from = 0.0;  ///< s.
  double to = 0.0;
};

/// Excerpts that are played in turn, each blended in from the last; then the figure comes to stand
/// in its rest pose.
struct Trial {
  std::vector<Excerpt> excerpts;
  int stride = 1;  ///< So many frames pass for each that is measured.

  /// How many updates it takes.
  [[nodiscard]] std::size_t frame_count() const;
};

/// What a trial showed of one rig. Each list has an entry for each of the gauge's parts.
struct TrialReadings {
  std::vector<std::vector<Reading>> frames;
  std::vector<Reading> standing;  ///< At its end.
};

/// Counts the frames that any threads have played, and tells of progress.
class FrameCounter {
 public:
  /// The progress function must outlive it.
  FrameCounter(std::size_t total, const Progress& progress) : total_(total), progress_(progress) {}

  /// False once the work is cancelled.
  bool add(std::size_t frames);
  [[nodiscard]] bool is_cancelled() const { return is_cancelled_; }

 private:
  std::size_t total_;
  const Progress& progress_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::atomic<bool> is_cancelled_ = false;
};

/// A frame of a trial that is to be measured.
struct TrialFrame {
  std::span<const Character> characters;  ///< One for each rig.
  std::span<const Transform> pose;        ///< Their input.
  bool is_standing = false;               ///< It is the trial's end.
};

using TrialVisitor = std::function<void(const TrialFrame&)>;

/// Plays a trial on several rigs in step, on this thread.
void play_trial(const Trial& trial, std::span<const Blueprint> rigs, const ClippingOptions& options,
                FrameCounter& counter, const TrialVisitor& visit);

/// Plays every trial on every rig. Gives, for each rig, the readings of each trial.
[[nodiscard]] std::vector<std::vector<TrialReadings>> run_trials(const Gauge& gauge,
                                                                 std::span<const Blueprint> rigs,
                                                                 std::span<const Trial> trials,
                                                                 const ClippingOptions& options,
                                                                 FrameCounter& counter);

/// On the host's threads, or with no `parallel_for` on this one.
void run_tasks(const ParallelFor& parallel_for, std::size_t count,
               const std::function<void(std::size_t)>& task);

}  // namespace flounce::clipping
