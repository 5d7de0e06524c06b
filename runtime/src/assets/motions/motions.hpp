#pragma once

#include "assets/motions/stance.hpp"

namespace flounce::motions {

[[nodiscard]] Loop idle();
[[nodiscard]] Loop walk();
[[nodiscard]] Loop run();
[[nodiscard]] Loop jump();
[[nodiscard]] Loop kick();
[[nodiscard]] Loop spin();
[[nodiscard]] Loop bow();
[[nodiscard]] Loop sit();
[[nodiscard]] Loop head_shake();
[[nodiscard]] Loop dance();

/// The motion of one of builtin_clip_names, on its own skeleton. Any other name throws BadFile.
[[nodiscard]] SourceModel builtin_motion(const std::string& name);

}  // namespace flounce::motions
