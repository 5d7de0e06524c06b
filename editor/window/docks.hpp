#pragma once

#include <QList>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace flounce::editor {

class Workspace;
struct StageViews;

/// The panels round the viewport. They belong to the window, and are hidden until `arrange`.
class Docks {
 public:
  /// `menu` gets a switch for each.
  Docks(QMainWindow& window, QMenu& menu, Workspace& workspace, const StageViews& views);

  /// Shows them all, at sizes that suit the window's.
  void arrange();
  void show_problems();
  /// The inspector's, for the Edit menu.
  [[nodiscard]] QList<QAction*> edit_actions() const;

 private:
  QMainWindow& window_;
  QDockWidget* outliner_;
  QDockWidget* inspector_;
  QDockWidget* stage_;
  QDockWidget* problems_;
  QDockWidget* motion_;
};

}  // namespace flounce::editor
