#pragma once

#include <QString>

#include "workspace/workspace.hpp"

class QWidget;

namespace flounce::editor {

/// Stresses the rig with its unsaved edits and the chosen clip, and puts the findings among the
/// workspace's problems. Gives a line for the status bar, which is empty if it was cancelled.
[[nodiscard]] QString stress_open_rig(QWidget* window, Workspace& workspace);

}  // namespace flounce::editor
