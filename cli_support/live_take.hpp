#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "cli_support/outputs.hpp"
#include "flounce/stage.hpp"
#include "flounce/vmc.hpp"
#include "platform/thread.hpp"

namespace flounce::cli {

/// One role's performance under a tracker, for `--vmc`. A thread of its own records it in real
/// time, so nothing is lost if what is made of it takes longer. It prints on standard error.
class LiveTake {
 public:
  struct Frame {
    std::vector<Transform> pose;
    std::vector<float> morph_weights;
    WorldTransform tracker_root;
    WorldTransform root;  ///< That and the scene's together.
  };

  /// Listens for a role, or for its wearer if it is an accessory. Null after an error.
  [[nodiscard]] static std::unique_ptr<LiveTake> open(const std::string& endpoint,
                                                      const LoadedScene& scene, Index role,
                                                      bool quiet);

  LiveTake(VmcListener listener, HumanoidPoser poser, const LoadedScene& scene, Index role,
           bool quiet);

  /// Waits for the tracker, and begins to record; s. An InterruptGuard must be alive. False if it
  /// was interrupted while it waited. From then on the first signal only ends the take.
  [[nodiscard]] bool begin(double fps, double duration);

  /// Waits for the next frame. Nothing once the take has ended.
  [[nodiscard]] std::optional<Frame> next();

  /// Waits for the rest, and makes it the role's clip and motion. Gives how long that is; s.
  double cast_in(LoadedScene& scene);

  /// Prints what came from the tracker. If nothing did that is false, with a message of this kind.
  bool report(Severity of_silence) const;

 private:
  void record(const std::atomic<bool>& stop, double origin, std::uint64_t last_frame);

  VmcListener listener_;
  HumanoidPoser poser_;
  Index role_;
  bool quiet_;
  Stage stage_;  ///< Of the role alone and with no rig, for its clip and its motion.
  double fps_ = 60.0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Frame> frames_;
  bool has_ended_ = false;
  std::optional<platform::JoiningThread> recorder_;  ///< Last, so that it ends before the rest.
};

}  // namespace flounce::cli
