#pragma once

#include "panels/stage_panel.hpp"
#include "renderer/draw_list.hpp"

class QMenu;

namespace flounce::editor {

class Viewport;

/// Fills the View menu.
StageViews add_view_controls(QMenu& view, Viewport& viewport);

/// As if it had been chosen in that menu.
void choose_background(Viewport& viewport, const Background& background);

}  // namespace flounce::editor
