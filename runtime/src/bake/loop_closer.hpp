#pragma once

#include <cstddef>
#include <vector>

namespace flounce {

/// Fades a cycle's last frames into the `lead_in` that came before it, so that it ends as it began,
/// and as fast. It holds only those.
template <typename Frame>
class LoopCloser {
 public:
  LoopCloser(std::size_t lead_in, std::size_t cycle) : lead_in_(lead_in), cycle_(cycle) {}

  /// Takes each frame in turn, and says whether it is in the cycle. `mix(late, early, fraction)`
  /// changes one near the end.
  template <typename Mix>
  [[nodiscard]] bool pass(Frame& frame, const Mix& mix) {
    const std::size_t index = count_++;
    if (index > cycle_) {
      const float s = static_cast<float>(index - cycle_) / static_cast<float>(lead_in_);
      mix(frame, early_[index - cycle_], s * s * (3.0F - 2.0F * s));
    }
    if (index <= lead_in_) {
      early_.push_back(frame);
    }
    return index >= lead_in_;
  }

 private:
  std::size_t lead_in_;
  std::size_t cycle_;
  std::size_t count_ = 0;
  std::vector<Frame> early_;
};

}  // namespace flounce
