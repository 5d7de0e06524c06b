#pragma once

#include <QString>

#include "workspace/workspace.hpp"

class QWidget;

namespace flounce::editor {

/// Asks how and where, and bakes the first character as it runs now, with unsaved edits. Gives a
/// line for the status bar, which is empty unless a file was written.
[[nodiscard]] QString export_animation(QWidget* window, Workspace& workspace);

}  // namespace flounce::editor
