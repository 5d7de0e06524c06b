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

  /// Gives the benchmark an error if the files are not there. `rig` takes the place of the
  /// input's own.
  [[nodiscard]] static std::optional<RealDance> load(benchmark::State& state,
                                                     const std::filesystem::path& input,
                                                     const std::filesystem::path& rig = {});

  /// Replaces the rig with the auto-rig, before it is fitted.
  void autorig();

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

/// Some points in each frame after the first, one frame after another.
struct Tracks {
  std::vector<glm::vec3> rest;
  std::vector<glm::vec3> frames;
};

/// Adds the counter `sunk_%`: how often a point is over 5 mm deeper in one of the dancer's
/// colliders than it is at rest.
void report_sinking(benchmark::State& state, const RealDance& dance, const Tracks& tracks);

}  // namespace flounce::bench
