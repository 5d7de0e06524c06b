#pragma once

#include <QList>

class QAction;
class QMenu;

namespace flounce::editor {

class Viewport;

/// Fills the Tools menu, and gives an action for each of the viewport's tools.
QList<QAction*> add_tools(QMenu& menu, Viewport& viewport);

}  // namespace flounce::editor
