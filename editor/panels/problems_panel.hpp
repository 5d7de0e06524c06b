#pragma once

#include <QWidget>
#include <set>
#include <string>

#include "workspace/workspace.hpp"

class QListWidget;
class QListWidgetItem;

namespace flounce::editor {

/// The errors of the rig and the scene, then their warnings. A click on one selects its part. Many
/// that differ only in names and numbers fold into one row.
class ProblemsPanel : public QWidget {
 public:
  explicit ProblemsPanel(Workspace& workspace);

 private:
  void refresh();
  void add_group(const std::string& pattern, const std::vector<const Diagnostic*>& alike);
  QListWidgetItem* add_row(const Diagnostic& problem);
  /// Folds or unfolds a group, or selects a problem's part.
  void press(const QListWidgetItem* row);

  Workspace& workspace_;
  QListWidget* list_;
  std::set<std::string> unfolded_;  ///< Groups, by their patterns.
};

}  // namespace flounce::editor
