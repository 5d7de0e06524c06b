#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <vector>

#include "flounce/clipping.hpp"
#include "flounce/input.hpp"

namespace flounce::editor {

/// Plays a scene once on a thread of its own, and measures its first character's clipping. It
/// takes the frames that Playback::replay_to does, so that shows what was measured.
class ClippingScan {
 public:
  explicit ClippingScan(LoadedScene scene);
  ClippingScan(const ClippingScan&) = delete;
  ClippingScan& operator=(const ClippingScan&) = delete;
  ~ClippingScan() { is_wanted_ = false; }

  /// The clipping so far, at clipping_fps from time 0; m.
  [[nodiscard]] std::vector<float> samples() const;
  [[nodiscard]] bool is_done() const;

 private:
  void run(LoadedScene scene);

  mutable std::mutex mutex_;
  std::vector<float> samples_;
  std::atomic<bool> is_wanted_ = true;
  std::future<void> work_;  ///< Last, so that it ends before the others go.
};

/// m.
[[nodiscard]] float length_of(std::span<const Cut> cuts);

}  // namespace flounce::editor
