#include "panels/look.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include <QWheelEvent>

namespace flounce::editor {
namespace {

constexpr int sign_width = 18;

class ComboBox : public QComboBox {
 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

QString plain_tip(const QString& text) {
  return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QLabel* plain_label(const QString& text, bool dim) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  if (dim) {
    label->setForegroundRole(QPalette::PlaceholderText);
  }
  return label;
}

QWidget* label_with_unit(const QString& title, const QString& unit) {
  auto* label = new QWidget;
  auto* row = new QHBoxLayout(label);
  row->setContentsMargins(0, 0, 3, 0);
  row->setSpacing(3);
  row->addWidget(plain_label(title), 1);
  row->addWidget(plain_label(unit, true));
  return label;
}

void embolden(QWidget& widget) {
  QFont font = widget.font();
  font.setBold(true);
  widget.setFont(font);
  // Under a style sheet, children do not inherit a font.
  if (auto* title = widget.findChild<QLabel*>()) {
    title->setFont(font);
  }
}

QLabel* bold_label(const QString& text) {
  QLabel* label = plain_label(text);
  embolden(*label);
  return label;
}

QToolButton* sign_button(const QString& sign, const QString& name, const QString& tip,
                         const std::function<void()>& clicked) {
  auto* button = new QToolButton;
  button->setText(sign);
  button->setObjectName(name);
  button->setToolTip(plain_tip(tip));
  button->setAccessibleName(tip);
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  button->setFixedSize(sign_width, 20);
  QObject::connect(button, &QToolButton::clicked, button, clicked);
  return button;
}

QToolButton* wide_button(const QString& text, const std::string& name, const QString& tip,
                         const std::function<void()>& clicked) {
  QToolButton* button = sign_button(text, qt_text(name), tip, clicked);
  button->setAutoRaise(false);
  button->setMaximumWidth(QWIDGETSIZE_MAX);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return button;
}

void light(QToolButton& button, bool on) {
  QPalette colors;
  if (on) {
    colors.setColor(QPalette::Button, colors.color(QPalette::Highlight));
    colors.setColor(QPalette::ButtonText, colors.color(QPalette::HighlightedText));
  } else if (button.autoRaise()) {
    colors.setColor(QPalette::ButtonText, colors.color(QPalette::PlaceholderText));
  }
  button.setPalette(colors);
  button.setCheckable(true);
  button.setChecked(on);
}

QLabel* hint(const QString& text) {
  QLabel* label = plain_label(text, true);
  label->setWordWrap(true);
  label->setMargin(6);
  return label;
}

QComboBox* combo_box(const std::string& name) {
  auto* box = new ComboBox;
  box->setObjectName(qt_text(name));
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  box->setFixedHeight(box->fontMetrics().height() + 7);
  box->setFocusPolicy(Qt::StrongFocus);
  box->setMaxVisibleItems(20);
  return box;
}

void paint_card(QPainter& painter, const QRect& area, bool lit) {
  QColor tint = QPalette().color(QPalette::WindowText);
  tint.setAlpha(lit ? 30 : 12);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(tint);
  painter.drawRoundedRect(area, 4, 4);
}

Card::Card() : rows_(new QVBoxLayout(this)) {
  rows_->setContentsMargins(6, 4, 2, 4);
  rows_->setSpacing(2);
}

void Card::add_row(QWidget* label, QBoxLayout* controls, const std::vector<QWidget*>& last) {
  label->setFixedSize(fontMetrics().horizontalAdvance("Pressure multiplier") + 24,
                      fontMetrics().height() + 7);
  auto* row = new QHBoxLayout;
  row->setSpacing(0);
  row->addWidget(label, 0, Qt::AlignTop);
  row->addLayout(controls, 1);
  for (QWidget* button : last) {
    row->addWidget(button, 0, Qt::AlignTop);
  }
  row->addSpacing(last.empty() ? sign_width : 0);
  rows_->addLayout(row);
}

void Card::add_wide(QBoxLayout* contents) {
  contents->setContentsMargins(0, 0, sign_width, 0);
  rows_->addLayout(contents);
}

void Card::add_heading(const QString& title) { rows_->addWidget(bold_label(title)); }

void Card::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_card(painter, rect());
}

}  // namespace flounce::editor
