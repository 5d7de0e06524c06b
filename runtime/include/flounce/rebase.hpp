#pragma once

#include <filesystem>

#include "flounce/scene.hpp"

// For a rig or a scene that is saved under another name, in the library flounce::stage. The
// functions keep no argument, and may run on any threads at once.
namespace flounce {

/// Rewrites the paths of what moves from one file to another. Web addresses stay.
void rebase_paths(Rig& rig, const std::filesystem::path& from, const std::filesystem::path& to);
void rebase_paths(Scene& scene, const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace flounce
