#pragma once

#include <vector>

#include "flounce/character.hpp"

namespace flounce {

/// Turns timestamped poses, such as a tracker's at 30 fps, into smooth input at any frame rate. It
/// plays them a fixed time late, on a cubic through the four nearest. For one thread at a time.
class PoseTrack {
 public:
  /// Twice the time between poses is enough delay for the whole cubic; s.
  explicit PoseTrack(double delay);

  /// Copies the input, whose spans must be as long as the last one's, or else the track starts
  /// afresh. A pose that is not later than the last is ignored. `time` is on any clock; s.
  void add(double time, const FrameInput& input);

  /// Forgets every pose, so that a jump is not smoothed into fast motion.
  void clear() { count_ = 0; }

  /// The input as it was the delay before `time`, held beyond the first pose and the last. Its
  /// spans are the track's, and valid until the next call of `at`.
  [[nodiscard]] FrameInput at(double time);

 private:
  struct Sample {
    double time = 0.0;
    std::vector<Transform> pose;
    std::vector<float> morph_weights;
    std::vector<WorldTransform> places;  ///< The root, then the props.
    glm::vec3 wind{0.0F};
  };

  double delay_;
  std::vector<Sample> samples_;  ///< Oldest first. Those past `count_` are kept for their memory.
  std::size_t count_ = 0;
  Sample blended_;
};

}  // namespace flounce
