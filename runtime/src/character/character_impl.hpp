#pragma once

#include <memory>

#include "character/clock.hpp"

namespace flounce {

struct Character::Impl {
  explicit Impl(Blueprint blueprint)
      : layers(std::make_unique<Layers>(std::move(blueprint))),
        clock(layers->blueprint().model()) {}

  /// Every bone of the output pose, in simulation space.
  [[nodiscard]] std::vector<BoneFrame> shown_frames() const {
    return frames_of(layers->blueprint().model(), clock.pose(),
                     frame_at(clock.shown().root.simulated, layers->sizing().stretch));
  }

  std::unique_ptr<Layers> layers;
  Clock clock;
};

}  // namespace flounce
