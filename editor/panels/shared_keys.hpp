#pragma once

class QWidget;

namespace flounce::editor {

/// Lets a window's shortcuts work while one of its fields has the focus. The field keeps only the
/// keys that it has a use for, and what has been typed is entered before any action runs.
void share_keys(QWidget& window);

}  // namespace flounce::editor
