#pragma once

#include <filesystem>

#include "flounce/input.hpp"

namespace flounce::editor {

/// Gives the application the editor's dark look.
void apply_theme();

/// Shows the editor on `input`, or empty with none, and gives the exit status once it is closed.
/// A QApplication must exist.
int run_window(const std::filesystem::path& input, const InputOptions& options);

}  // namespace flounce::editor
