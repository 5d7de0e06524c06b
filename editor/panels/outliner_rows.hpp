#pragma once

#include <QStyledItemDelegate>

class QTreeView;

namespace flounce::editor {

/// Draws the outliner's rows so that the deepest bone has room for its name. A bone is indented
/// only where its parent forks; an only child is drawn under its parent, joined to it by a line.
class OutlinerRows : public QStyledItemDelegate {
 public:
  /// How many entries a heading has.
  static constexpr int count_role = Qt::UserRole + 2;

  /// Takes over the tree's indentation and its arrows.
  explicit OutlinerRows(QTreeView& tree);

  /// Call once the bones are in the tree.
  void measure();
  /// Where a row's name is written, in the tree's viewport.
  [[nodiscard]] QRect name_area(const QModelIndex& index) const;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override;
  void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const override;
  /// Gives a row's whole name, and a bone's parent.
  bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                 const QModelIndex& index) override;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  [[nodiscard]] QRect arrow_area(const QModelIndex& index) const;
  [[nodiscard]] bool has_arrow(const QModelIndex& index) const;
  void paint_bone(QPainter& painter, const QRect& area, const QModelIndex& index,
                  const QColor& ink) const;

  QTreeView& tree_;
  int deepest_ = 1;  ///< The most steps that any row is indented by.
};

}  // namespace flounce::editor
