#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace flounce::editor {

/// Takes the fraction of the work that is done, and gives false once the work is no longer wanted.
using Progress = std::function<bool(double fraction)>;

/// Does the work on another thread, while the window goes on playing, and waits for it to end.
/// Gives false if it was cancelled.
[[nodiscard]] bool run_behind_progress(QWidget* window, const QString& title, const QString& label,
                                       const std::function<void(const Progress&)>& work);

}  // namespace flounce::editor
