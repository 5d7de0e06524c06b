#pragma once

#include <filesystem>
#include <string>

#include "flounce/rig.hpp"

// The files that a rig names.
namespace flounce::editor {

/// An absolute path whose folders hold no links and no dots. The file itself may be a link.
[[nodiscard]] std::filesystem::path settled(const std::filesystem::path& file);

/// How `naming_file` writes the way to `target`, in UTF-8. With no naming file it is absolute.
[[nodiscard]] std::string path_from(const std::filesystem::path& naming_file,
                                    const std::filesystem::path& target);

/// Rewrites the paths of a rig that moves from one file to another. Web addresses stay.
void rebase_paths(Rig& rig, const std::filesystem::path& from, const std::filesystem::path& to);

/// Reads each hull's OBJ file into its points. A hull that cannot be read is left with none.
Diagnostics load_hulls(Rig& rig, const std::filesystem::path& rig_file);

}  // namespace flounce::editor
