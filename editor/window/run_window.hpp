#pragma once

#include <filesystem>

#include "flounce/input.hpp"
#include "renderer/draw_list.hpp"

namespace flounce::editor {

/// Gives the application the editor's dark look.
void apply_theme();

/// Shows the editor on `input`, or empty with none, and gives the exit status once it is closed.
/// A QApplication must exist. `vmc` is where to listen for a tracker, or empty.
int run_window(const std::filesystem::path& input, const InputOptions& options,
               const std::string& vmc, const Background& background);

}  // namespace flounce::editor
