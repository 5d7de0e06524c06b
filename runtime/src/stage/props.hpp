#pragma once

#include "flounce/scene.hpp"

namespace flounce {

/// The scene's props as a character takes them, and then its ground if it has one.
[[nodiscard]] Result<SharedProps> props_of(const Scene& scene);

}  // namespace flounce
