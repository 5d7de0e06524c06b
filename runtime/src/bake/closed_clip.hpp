#pragma once

#include <memory>

#include "flounce/clip.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// The clip itself if it ends as it begins. Otherwise, with a warning, a copy with keys at `fps`
/// that does: the gap in pose is spread over its length, and the gap in speed over its last moment.
[[nodiscard]] std::shared_ptr<const Clip> closed_clip(std::shared_ptr<const Clip> clip,
                                                      const Model& model, double fps,
                                                      Diagnostics& diagnostics);

}  // namespace flounce
