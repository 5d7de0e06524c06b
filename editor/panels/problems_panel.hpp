#pragma once

#include <QWidget>

#include "workspace/workspace.hpp"

class QListWidget;

namespace flounce::editor {

/// The errors of the rig and the scene, then their warnings. A click on one selects its part.
class ProblemsPanel : public QWidget {
 public:
  explicit ProblemsPanel(Workspace& workspace, QWidget* parent = nullptr);

 private:
  void refresh();
  void add_row(const Diagnostic& problem);

  Workspace& workspace_;
  QListWidget* list_;
};

}  // namespace flounce::editor
