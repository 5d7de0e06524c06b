#pragma once

#include <QWidget>
#include <map>

#include "workspace/workspace.hpp"

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace flounce::editor {

class EditActions;
class OutlinerRows;

/// A searchable tree of the rig's parts and the model's bones, which shows and sets the selection.
class OutlinerPanel : public QWidget {
 public:
  explicit OutlinerPanel(Workspace& workspace);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void rebuild();
  void add_skeleton();
  /// Brings the rows up to date in place, so that scrolling and folding stay as they are.
  void refresh();
  void refresh_list(ItemKind kind, QTreeWidgetItem& heading);
  [[nodiscard]] QTreeWidgetItem* row_of(Item item) const;

  void filter();
  void show_selection();
  void take_selection();
  void take_name(QTreeWidgetItem* row);
  void show_menu(const QPoint& at);

  Workspace& workspace_;
  QLineEdit* search_;
  QTreeWidget* tree_;
  OutlinerRows* rows_;
  EditActions* menu_actions_ = nullptr;
  std::map<ItemKind, QTreeWidgetItem*> headings_;
  std::vector<QTreeWidgetItem*> bones_;
};

}  // namespace flounce::editor
