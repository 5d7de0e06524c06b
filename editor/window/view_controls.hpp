#pragma once

#include "panels/stage_panel.hpp"

class QMainWindow;

namespace flounce::editor {

class Viewport;

/// Gives the window its View and Tools menus and its toolbar, all acting on the viewport.
StageViews add_view_controls(QMainWindow& window, Viewport& viewport, QAction* auto_rig);

}  // namespace flounce::editor
