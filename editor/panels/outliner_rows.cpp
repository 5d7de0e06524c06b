#include "panels/outliner_rows.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <QTreeView>
#include <algorithm>

#include "panels/icons.hpp"
#include "panels/look.hpp"

namespace flounce::editor {
namespace {

constexpr int arrow_width = 14;
constexpr int mark_width = 16;  // Of a part's icon, or a bone's dot.
constexpr double widest_step = 12.0;
constexpr double most_indented = 0.3;  // Of the tree's width.

int children_of(const QModelIndex& index) { return index.model()->rowCount(index); }

/// Whether it is the only child of a bone.
bool continues(const QModelIndex& index) {
  return index.parent().parent().isValid() && children_of(index.parent()) == 1;
}

int steps_of(QModelIndex index) {
  int steps = 0;
  for (; index.parent().isValid(); index = index.parent()) {
    steps += continues(index) ? 0 : 1;
  }
  return steps;
}

}  // namespace

OutlinerRows::OutlinerRows(QTreeView& tree) : QStyledItemDelegate(&tree), tree_(tree) {
  tree.setIndentation(0);
  tree.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  tree.setItemDelegate(this);
  tree.viewport()->installEventFilter(this);
}

void OutlinerRows::measure() {
  deepest_ = 1;
  const QAbstractItemModel& model = *tree_.model();
  for (std::vector<std::pair<QModelIndex, int>> waiting{{{}, -1}}; !waiting.empty();) {
    const auto [parent, steps] = waiting.back();
    waiting.pop_back();
    deepest_ = std::max(deepest_, steps);
    for (int row = 0; row < model.rowCount(parent); ++row) {
      const QModelIndex child = model.index(row, 0, parent);
      waiting.emplace_back(child, continues(child) ? steps : steps + 1);
    }
  }
}

QRect OutlinerRows::arrow_area(const QModelIndex& index) const {
  const QRect row = tree_.visualRect(index);
  const double step = std::min(widest_step, most_indented * row.width() / deepest_);
  return {qRound(step * steps_of(index)), row.top(), arrow_width, row.height()};
}

QRect OutlinerRows::name_area(const QModelIndex& index) const {
  const bool is_heading = !index.flags().testFlag(Qt::ItemIsSelectable);
  QRect area = tree_.visualRect(index).adjusted(0, 0, -4, 0);
  area.setLeft(arrow_area(index).right() + (is_heading ? 3 : mark_width + 4));
  return area;
}

// A line of bones folds from its top, and where it forks.
bool OutlinerRows::has_arrow(const QModelIndex& index) const {
  const int children = children_of(index);
  return children > 1 || (children == 1 && (!continues(index) || !tree_.isExpanded(index)));
}

void OutlinerRows::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const bool selected = option.state.testFlag(QStyle::State_Selected);
  const QPalette& colors = option.palette;
  const QColor faint =
      colors.color(selected ? QPalette::HighlightedText : QPalette::PlaceholderText);
  painter->save();
  if (selected) {
    painter->fillRect(option.rect, colors.highlight());
  }
  const QRect arrow = arrow_area(index);
  if (has_arrow(index)) {
    icon(tree_.isExpanded(index) ? "unfolded" : "folded", faint).paint(painter, arrow);
  }
  const QRect mark(arrow.right() + 1, arrow.top(), mark_width, arrow.height());
  const QRect name = name_area(index);
  QFont font = option.font;
  if (!index.flags().testFlag(Qt::ItemIsSelectable)) {
    font.setBold(true);
    painter->setPen(faint);
    painter->drawText(name, Qt::AlignVCenter | Qt::AlignRight, index.data(count_role).toString());
  } else if (const auto picture = index.data(Qt::DecorationRole).value<QIcon>();
             !picture.isNull()) {
    picture.paint(painter, mark, Qt::AlignCenter, selected ? QIcon::Selected : QIcon::Normal);
  } else {
    paint_bone(*painter, mark, index, faint);
  }
  painter->setFont(font);
  painter->setPen(colors.color(selected ? QPalette::HighlightedText : QPalette::Text));
  // Names that share a prefix differ at their ends.
  painter->drawText(
      name, Qt::AlignVCenter | Qt::TextSingleLine,
      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, name.width()));
  painter->restore();
}

void OutlinerRows::paint_bone(QPainter& painter, const QRect& area, const QModelIndex& index,
                              const QColor& ink) const {
  const QPoint middle = area.center();
  const bool leads_on = children_of(index) == 1 && tree_.isExpanded(index);
  painter.setPen(ink);
  painter.drawLine(middle.x(), continues(index) ? area.top() : middle.y(), middle.x(),
                   leads_on ? area.bottom() : middle.y());
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(ink);
  painter.drawEllipse(QPointF(middle) + QPointF(0.5, 0.5), 2.5, 2.5);
}

QSize OutlinerRows::sizeHint(const QStyleOptionViewItem& option,
                             const QModelIndex& /*index*/) const {
  return {0, option.fontMetrics.height() + 5};  // Japanese is taller than the font says.
}

void OutlinerRows::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& /*option*/,
                                        const QModelIndex& index) const {
  editor->setGeometry(name_area(index));
}

bool OutlinerRows::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                             const QStyleOptionViewItem& option, const QModelIndex& index) {
  const QModelIndex parent = index.parent();
  const QString tip = index.data().toString() +
                      (parent.parent().isValid() ? "\nChild of " + parent.data().toString() : "");
  QToolTip::showText(event->globalPos(), parent.isValid() ? plain_tip(tip) : "", view->viewport(),
                     option.rect);
  return true;
}

bool OutlinerRows::eventFilter(QObject* watched, QEvent* event) {
  if (watched != tree_.viewport()) {
    return QStyledItemDelegate::eventFilter(watched, event);  // It is the editor of a name.
  }
  if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) {
    return false;
  }
  const auto* press = static_cast<QMouseEvent*>(event);
  const QPoint at = press->position().toPoint();
  const QModelIndex index = tree_.indexAt(at);
  const bool folds = press->button() == Qt::LeftButton && index.isValid() && has_arrow(index) &&
                     (arrow_area(index).contains(at) || !index.parent().isValid());
  if (folds) {
    tree_.setExpanded(index, !tree_.isExpanded(index));
  }
  return folds;
}

}  // namespace flounce::editor
