#pragma once

#include <memory>

#include "flounce/character.hpp"
#include "flounce/tracking_counters.hpp"

namespace flounce {

/// Turns timestamped poses, such as a tracker's at 30 fps, into smooth input at any frame rate. It
/// plays them a fixed time late, on a cubic through the four nearest. It drops bad poses, filters
/// noise, blends over gaps, and follows a clock that jumps. For one thread at a time.
class PoseTrack {
 public:
  /// Twice the time between poses is enough delay for the whole cubic; s.
  explicit PoseTrack(double delay);

  PoseTrack(const PoseTrack& other);
  PoseTrack& operator=(const PoseTrack& other);
  PoseTrack(PoseTrack&&) noexcept;
  PoseTrack& operator=(PoseTrack&&) noexcept;
  ~PoseTrack();

  /// Copies the input, whose spans must be as long as the last one's, or else the track starts
  /// afresh. A pose that is not later than the last is ignored, unless those after it show that the
  /// clock has started again. `time` is on any clock; s. It allocates for the first pose, and
  /// after that only if the delay spans more than 12.
  void add(double time, const FrameInput& input);

  /// Forgets every pose, so that a jump is not smoothed into fast motion.
  void clear();

  /// The input as it was the delay before `time`, held beyond the first pose and the last. Its
  /// spans are the track's, and valid until the next call of `at`.
  [[nodiscard]] FrameInput at(double time);

  /// Noise is measured, so clean poses pass unchanged. Above the default of 1 it is filtered
  /// harder, up to 1,000, and at 0 not at all.
  void set_smoothing(float smoothing);

  [[nodiscard]] TrackingCounters counters() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
