#pragma once

#include <cstddef>

#include "flounce/bake.hpp"

namespace flounce {

/// Which frames of a stage a bake keeps.
struct Schedule {
  double fps = 60.0;
  std::size_t first = 0;    ///< The frame that becomes the animation's start.
  std::size_t frames = 0;   ///< After the first.
  std::size_t lead_in = 0;  ///< Frames before the first, which a loop's end fades into.

  [[nodiscard]] double time_of(std::size_t frame) const { return static_cast<double>(frame) / fps; }
};

/// The options must be in range.
[[nodiscard]] Schedule plan_frames(const LoadedScene& scene, Index role, const BakeOptions& options,
                                   Diagnostics& diagnostics);

/// Makes each clip that ends on the last frame show its end there, where it would start again.
void hold_clip_ends(LoadedScene& scene, const Schedule& schedule);

/// Makes every clip and motion repeat, so that the kept cycle is the scene's own first one and
/// those before it lead up to it.
void repeat_scene(LoadedScene& scene, const Schedule& schedule, Diagnostics& diagnostics);

}  // namespace flounce
