#pragma once

#include <filesystem>
#include <string>

#include "flounce/files.hpp"
#include "flounce/rig.hpp"

// The files that a rig names.
namespace flounce::editor {

/// Rewrites the paths of a rig that moves from one file to another. Web addresses stay.
void rebase_paths(Rig& rig, const std::filesystem::path& from, const std::filesystem::path& to);

/// Reads each hull's OBJ file into its points. A hull that cannot be read is left with none.
Diagnostics load_hulls(Rig& rig, const std::filesystem::path& rig_file);

}  // namespace flounce::editor
