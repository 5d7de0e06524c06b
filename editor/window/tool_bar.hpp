#pragma once

#include <QList>

class QAction;
class QMainWindow;

namespace flounce::editor {

/// Gives buttons to the actions that are used most. Call it once the menus are full.
void add_tool_bar(QMainWindow& window, const QList<QAction*>& tools);

}  // namespace flounce::editor
