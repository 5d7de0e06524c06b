#include "panels/look.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include <QWheelEvent>
#include <algorithm>
#include <array>
#include <cmath>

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

void keep_tip(QAction& action) {
  const auto show = [&action] {
    const QString key = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(plain_tip(action.iconText() + (key.isEmpty() ? "" : " (" + key + ')') +
                                (action.statusTip().isEmpty() ? "" : '\n' + action.statusTip())));
  };
  show();
  QObject::connect(&action, &QAction::changed, &action, show);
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

void Card::add_heading(const QString& title) {
  QLabel* label = plain_label(title);
  embolden(*label);
  rows_->addWidget(label);
}

void Card::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_card(painter, rect());
}

CurvePlot::CurvePlot(int height, double least_top) : least_top_(least_top) {
  setFixedHeight(height);
}

void CurvePlot::set_curves(std::vector<std::vector<double>> curves) {
  curves_ = std::move(curves);
  update();
}

CurvePlot::Scale CurvePlot::scale() const {
  Scale shown{0.0, least_top_};
  for (const std::vector<double>& curve : curves_) {
    for (const double value : curve) {
      shown = {std::min(shown.bottom, value), std::max(shown.top, value)};
    }
  }
  return shown.top > shown.bottom ? shown : Scale{0.0, 1.0};
}

QRectF CurvePlot::area() const { return QRectF(rect()).adjusted(4, 5, -4, -5); }

double CurvePlot::value_at(double y) const {
  return std::lerp(scale().bottom, scale().top, (area().bottom() - y) / area().height());
}

QPolygonF CurvePlot::points_of(const std::vector<double>& curve) const {
  const auto [bottom, top] = scale();
  const std::size_t count = curve.empty() ? 0 : std::max<std::size_t>(curve.size(), 2);
  QPolygonF points;
  for (std::size_t at = 0; at < count; ++at) {
    const double across = static_cast<double>(at) / static_cast<double>(count - 1);
    const double up = (curve[at % curve.size()] - bottom) / (top - bottom);
    points << area().bottomLeft() + QPointF(across * area().width(), -up * area().height());
  }
  return points;
}

void CurvePlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().base());
  painter.drawRoundedRect(rect(), 3, 3);
  painter.setPen(QPen(palette().placeholderText(), 1, Qt::DotLine));
  painter.drawPolyline(points_of({0.0}));

  // Several curves are X, Y and Z, in the hues that axes always have.
  constexpr std::array<int, 3> axis_hues{0, 120, 215};
  for (std::size_t i = 0; i < curves_.size(); ++i) {
    painter.setPen(QPen(curves_.size() > 1 ? QColor::fromHsv(axis_hues[i % 3], 150, 235)
                                           : palette().color(QPalette::Link),
                        1.6));
    painter.drawPolyline(points_of(curves_[i]));
  }
}

}  // namespace flounce::editor
