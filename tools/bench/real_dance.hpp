#pragma once

#include <optional>

#include "flounce/input.hpp"
#include "frames.hpp"

namespace flounce::bench {

/// Where FLOUNCE_TEST_DATA has its models.
[[nodiscard]] std::filesystem::path test_models();

/// A real avatar, and its pose in each frame of a captured dance.
struct RealDance {
  std::shared_ptr<const Avatar> avatar;
  std::vector<std::vector<Transform>> poses;

  /// Gives the benchmark an error if the files are not there. With `autorig`, the rig is the
  /// auto-rig before it is fitted.
  [[nodiscard]] static std::optional<RealDance> load(benchmark::State& state,
                                                     const std::filesystem::path& input,
                                                     bool autorig = false);

  /// `bones` and `poses`, as members of a JSON object for a peer.
  [[nodiscard]] std::string as_json() const;

  /// Times a Character or a stock::Player that `make` gives, and calls `measure(player, frame)`
  /// after each frame of one dance.
  template <typename Make, typename Measure>
  void time(benchmark::State& state, const Make& make, const Measure& measure,
            std::span<const WorldTransform> props = {}) const {
    bool is_first = true;
    report_frames(state, best_frames([&] {
                    auto player = make();
                    player.update({.pose = poses[0], .props = props}, 0.0);
                    Frames frames;
                    for (std::size_t frame = 1; frame < poses.size(); ++frame) {
                      frames.push_back(timed([&] {
                        player.update({.pose = poses[frame], .props = props}, frame_seconds);
                      }));
                      if (is_first) {
                        measure(player, frame);
                      }
                    }
                    is_first = false;
                    return frames;
                  }));
  }
};

}  // namespace flounce::bench
