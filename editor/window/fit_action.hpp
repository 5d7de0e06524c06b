#pragma once

#include <QString>

class QWidget;

namespace flounce::editor {

class Workspace;

/// Fits the open rig to its motions, as one step that can be undone, and shows it before and after.
/// Gives a line for the status bar, or nothing.
[[nodiscard]] QString fit_open_rig(QWidget* window, Workspace& workspace);

}  // namespace flounce::editor
