#include "panels/curve_editor.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "document/rounding.hpp"

namespace flounce::editor {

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

CurveEditor::CurveEditor(double least, double most, Sink sink)
    : CurvePlot(48, 0.0), least_(least), most_(most), sink_(std::move(sink)) {
  setCursor(Qt::SizeVerCursor);
  setToolTip("Drag a point up or down");
}

CurvePlot::Scale CurveEditor::scale() const { return drag_ ? drag_->scale : CurvePlot::scale(); }

void CurveEditor::paintEvent(QPaintEvent* event) {
  CurvePlot::paintEvent(event);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().link());
  for (const QPointF& knot : curves().empty() ? QPolygonF() : points_of(curves()[0])) {
    painter.drawEllipse(knot, 3.0, 3.0);
  }
}

void CurveEditor::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || curves().empty()) {
    return;
  }
  const std::vector<double>& curve = curves()[0];
  const double fraction =
      std::clamp((event->position().x() - area().left()) / area().width(), 0., 1.);
  const auto knot =
      static_cast<std::size_t>(std::lround(fraction * static_cast<double>(curve.size() - 1)));
  drag_ = Drag{knot, scale(), curve[knot] - value_at(event->position().y())};
  sink_.dragging(true);
}

void CurveEditor::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) {
    const double value = value_at(event->position().y()) + drag_->grip;
    const double span = drag_->scale.top - drag_->scale.bottom;
    sink_.set(drag_->knot, std::clamp(to_digits_of(value, span, 3), least_, most_));
  }
}

void CurveEditor::mouseReleaseEvent(QMouseEvent* event) {
  if (drag_ && event->button() == Qt::LeftButton) {
    drag_.reset();
    sink_.dragging(false);
    update();
  }
}

std::vector<double> resampled(const std::vector<double>& curve, std::size_t knots) {
  std::vector<double> result{curve.front()};
  for (std::size_t knot = 1; knot < knots; ++knot) {
    const std::size_t place = knot * (curve.size() - 1);
    const std::size_t before = place / (knots - 1);
    const double fraction =
        static_cast<double>(place % (knots - 1)) / static_cast<double>(knots - 1);
    if (fraction == 0.0 || curve[before] == curve[before + 1]) {
      result.push_back(curve[before]);
    } else {
      const double value = std::lerp(curve[before], curve[before + 1], fraction);
      result.push_back(to_digits_of(value, std::abs(value), 4));
    }
  }
  return result;
}

}  // namespace flounce::editor
