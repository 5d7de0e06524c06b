#include "panels/look.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>
#include <algorithm>
#include <array>
#include <cmath>

namespace flounce::editor {
namespace {

constexpr int icon_size = 16;
constexpr int sign_width = 18;

void draw_icon(QPainter& painter, ItemKind kind) {
  switch (kind) {
    case ItemKind::bone:
      painter.setBrush(Qt::NoBrush);
      painter.drawPolygon(QPolygonF({{3, 13}, {4, 8}, {13, 3}, {8, 12}}));
      break;
    case ItemKind::body:
      painter.drawEllipse(QPointF(8, 8), 4.2, 4.2);
      break;
    case ItemKind::constraint:
      painter.drawPolyline(QPolygonF({{3, 4}, {6, 11}, {13, 11}}));
      painter.drawEllipse(QPointF(6, 11), 1.8, 1.8);
      break;
    case ItemKind::body_chain:
      for (const QPointF link : {QPointF(4, 3.5), QPointF(6.5, 9), QPointF(12, 12)}) {
        painter.drawEllipse(link, 1.8, 1.8);
      }
      break;
    case ItemKind::strand:
      for (const double x : {4.0, 8.0}) {
        QPainterPath wave({x, 3});
        wave.cubicTo({x + 5, 6}, {x - 2, 10}, {x + 4, 13});
        painter.strokePath(wave, painter.pen());
      }
      break;
    case ItemKind::tissue:
      painter.drawChord(QRectF(2.5, 5, 11, 13), 0, 180 * 16);
      break;
    case ItemKind::cloth:
      painter.setBrush(Qt::NoBrush);
      painter.drawPolygon(
          QPolygonF({{4, 3}, {12, 3}, {13.5, 13}, {10, 11.5}, {6, 13}, {2.5, 11.5}}));
      break;
    case ItemKind::path:
    case ItemKind::path_point:
      painter.drawPolyline(QPolygonF({{2, 13}, {8, 6}, {14, 5}}));
      painter.drawEllipse(QPointF(8, 6), 2.0, 2.0);
      break;
    case ItemKind::environment:
    case ItemKind::settings:
      for (const QPointF knob : {QPointF(6, 5), QPointF(10, 11)}) {
        painter.drawLine(QPointF(3, knob.y()), QPointF(13, knob.y()));
        painter.drawEllipse(knob, 1.5, 1.5);
      }
      break;
  }
}

QPixmap picture_of(ItemKind kind, const QColor& color, bool hollow) {
  constexpr int sharpness = 2;
  QPixmap picture(sharpness * icon_size, sharpness * icon_size);
  picture.setDevicePixelRatio(sharpness);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(color, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(hollow ? QBrush() : QBrush(color));
  draw_icon(painter, kind);
  painter.end();
  return picture;
}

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

QIcon icon_of(ItemKind kind, const QPalette& palette, bool kinematic) {
  const bool of_rig = kind != ItemKind::bone && kind != ItemKind::settings;
  QIcon icon(picture_of(kind, palette.color(of_rig ? QPalette::Link : QPalette::PlaceholderText),
                        kinematic));
  icon.addPixmap(picture_of(kind, palette.color(QPalette::HighlightedText), kinematic),
                 QIcon::Selected);
  return icon;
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
  QColor tint = palette().color(QPalette::WindowText);
  tint.setAlpha(12);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(tint);
  painter.drawRoundedRect(rect(), 4, 4);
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
