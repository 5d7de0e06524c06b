#include "panels/group_heading.hpp"

#include <QKeyEvent>
#include <QPainter>

#include "panels/icons.hpp"
#include "panels/look.hpp"

namespace flounce::editor {

GroupHeading::GroupHeading(const QString& title, bool open) : open_(open) {
  setText(title);
  setObjectName(title + ".fold");
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setFixedHeight(fontMetrics().height() + 11);
}

void GroupHeading::set_changed(const QStringList& titles) {
  setAccessibleDescription(titles.join(", "));
  setToolTip(titles.empty() ? "" : plain_tip("Changed: " + accessibleDescription()));
  update();
}

void GroupHeading::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_card(painter, rect(), underMouse() || hasFocus());
  editor::icon(open_ ? "unfolded" : "folded", palette().color(QPalette::PlaceholderText))
      .paint(&painter, QRect(3, 0, 16, height()));
  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setPen(palette().color(QPalette::WindowText));
  QRect room = rect().adjusted(22, 0, -8, 0);
  painter.drawText(room, Qt::AlignVCenter, text());
  if (!open_ && !accessibleDescription().isEmpty()) {
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text()) + 16);
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::Link));
    painter.drawText(
        room, Qt::AlignVCenter | Qt::AlignRight,
        fontMetrics().elidedText("• " + accessibleDescription(), Qt::ElideRight, room.width()));
  }
}

// Space, which presses other buttons, plays and pauses.
void GroupHeading::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    click();
  } else {
    QAbstractButton::keyPressEvent(event);
  }
}

}  // namespace flounce::editor
