#pragma once

#include <QList>

class QAction;
class QMainWindow;
class QToolBar;

namespace flounce::editor {

/// Gives icons and buttons to the actions that are used most. Call it once the menus are full.
QToolBar* add_tool_bar(QMainWindow& window, const QList<QAction*>& tools);

}  // namespace flounce::editor
