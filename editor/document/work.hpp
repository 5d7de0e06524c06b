#pragma once

#include <cstdint>

#include "flounce/rig.hpp"
#include "flounce/scene.hpp"

namespace flounce::editor {

/// All that can be edited and undone. The scene is as its file has it, without a command line's
/// options. Its first character wears the rig, whose hulls hold the points of their files.
struct Work {
  Rig rig;
  Scene scene;

  bool operator==(const Work&) const = default;
};

/// The two files that a work is saved in.
enum class FileKind : std::uint8_t { rig, scene };

}  // namespace flounce::editor
