#pragma once

#include "panels/stage_panel.hpp"

class QMenu;

namespace flounce::editor {

class Viewport;

/// Fills the View menu.
StageViews add_view_controls(QMenu& view, Viewport& viewport);

}  // namespace flounce::editor
