#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "flounce/controls.hpp"
#include "flounce/model.hpp"

// The motions of a stress test.
namespace flounce::stress {

enum class Trial : std::uint8_t { rest, shake, spin, drop, starve, teleport, jump, clip };

/// What the character is given in one frame.
struct Update {
  double seconds = 0.0;
  WorldTransform root;
  std::optional<Teleport> teleport;
};

/// What the trials' lengths are fractions of; m.
[[nodiscard]] double size_of(const Model& model);

/// Starts and ends at the origin, upright. A rest lasts a second, and a clip `clip_seconds`.
[[nodiscard]] std::vector<Update> updates_of(Trial trial, double size, double clip_seconds);

}  // namespace flounce::stress
