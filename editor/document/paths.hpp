#pragma once

#include <filesystem>
#include <string>

#include "flounce/files.hpp"
#include "flounce/rebase.hpp"

// The files that a rig or a scene names.
namespace flounce::editor {

/// The rig that a model is given when none is named.
[[nodiscard]] std::filesystem::path usual_rig_file(std::filesystem::path model_file);

/// In lower case, with its dot.
[[nodiscard]] std::string ending_of(const std::filesystem::path& file);

/// Without the paths, which a save rewrites. Two rigs that are then equal move alike on one model.
[[nodiscard]] Rig without_paths(Rig rig);

/// Writes it whole, or not at all.
[[nodiscard]] Diagnostics write_whole(const std::filesystem::path& file, std::string_view bytes);

/// Reads each hull's OBJ file into its points. A hull that cannot be read is left with none.
Diagnostics load_hulls(Rig& rig, const std::filesystem::path& rig_file);

}  // namespace flounce::editor
