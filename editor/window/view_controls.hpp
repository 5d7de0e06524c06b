#pragma once

#include "panels/stage_panel.hpp"
#include "renderer/draw_list.hpp"

class QMenu;

namespace flounce::editor {

class Viewport;

/// Fills the View menu.
StageViews add_view_controls(QMenu& view, Viewport& viewport);

/// Sets the background of a window that has such a menu, as if it had been chosen there.
void choose_background(QWidget& window, const Background& background);

}  // namespace flounce::editor
