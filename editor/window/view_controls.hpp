#pragma once

class QMainWindow;

namespace flounce::editor {

class Viewport;

/// Gives the window its View and Tools menus and its toolbar, all acting on the viewport.
void add_view_controls(QMainWindow& window, Viewport& viewport);

}  // namespace flounce::editor
