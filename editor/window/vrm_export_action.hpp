#pragma once

#include <QString>

class QWidget;

namespace flounce::editor {

class Workspace;

/// Makes a VRM of the open model and rig, shows what it would lose, and asks where to save it.
/// Gives a line for the status bar, or nothing.
[[nodiscard]] QString export_open_rig(QWidget* window, Workspace& workspace);

}  // namespace flounce::editor
