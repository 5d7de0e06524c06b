#pragma once

#include <QString>

#include "flounce/clipping.hpp"

class QWidget;

namespace flounce::editor {

/// Does the work on another thread, while the window goes on playing, and waits for it to end.
/// Gives false if it was cancelled.
[[nodiscard]] bool run_behind_progress(QWidget* window, const QString& title, const QString& label,
                                       const std::function<void(const Progress&)>& work);

}  // namespace flounce::editor
