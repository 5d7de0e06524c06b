#pragma once

#include "flounce/export.hpp"

class QWidget;

namespace flounce::editor {

/// The author and terms of a model that is not yet a VRM; or nothing, for Cancel.
[[nodiscard]] std::optional<ExportOptions> ask_licence(QWidget* window, const Avatar& avatar);

}  // namespace flounce::editor
