#pragma once

#include <memory>

#include "character/clock.hpp"

namespace flounce {

struct Character::Impl {
  explicit Impl(Blueprint blueprint)
      : layers(std::make_unique<Layers>(std::move(blueprint))),
        clock(layers->blueprint().model()) {}

  std::unique_ptr<Layers> layers;
  Clock clock;
};

}  // namespace flounce
