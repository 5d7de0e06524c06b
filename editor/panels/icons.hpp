#pragma once

#include <QColor>
#include <QIcon>
#include <string_view>

#include "document/item.hpp"

class QAction;

namespace flounce::editor {

/// One of the editor's icons, sharp at any size; or a null one if none has the name. That of an
/// action has its object name. It is in the colours of the theme, or all in `ink`.
[[nodiscard]] QIcon icon(std::string_view name, const QColor& ink = {});

/// A kinematic body's is hollow.
[[nodiscard]] QIcon icon_of(ItemKind kind, bool kinematic = false);

/// Readies an action for a button. From now on its tooltip gives its name and its key, and under
/// them its status tip.
void add_icon_and_tip(QAction& action);

}  // namespace flounce::editor
