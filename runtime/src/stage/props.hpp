#pragma once

#include "flounce/scene.hpp"

namespace flounce {

/// The scene's props as a character takes them, and then its ground if it has one.
[[nodiscard]] std::vector<Prop> props_of(const Scene& scene);

/// What a character finds wrong with the scene's props, such as a flat hull, by JSON path.
[[nodiscard]] Diagnostics check_props(const Scene& scene);

}  // namespace flounce
