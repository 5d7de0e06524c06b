#include "window/clipping_plot.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>
#include <algorithm>
#include <numeric>

#include "session/session.hpp"
#include "window/clipping_monitor.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

float greatest(const std::vector<float>& samples) {
  return samples.empty() ? 0.0F : std::ranges::max(samples);
}

double mean(const std::vector<float>& samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

}  // namespace

ClippingPlot::ClippingPlot(Workspace& workspace, ClippingMonitor& monitor)
    : workspace_(workspace), monitor_(monitor) {
  setObjectName("clipping_plot");
  setFixedHeight(40);
  setCursor(Qt::PointingHandCursor);
  setToolTip(
      "The length of the lines where hair and clothes cut the body, the first time through the "
      "motion.\nThe outline is from before the last edit. Click to go to the worst frame nearby.");
  connect(&workspace, &Workspace::frame_advanced, this, qOverload<>(&QWidget::update));
}

void ClippingPlot::go_to_worst() {
  const std::vector<float>& samples = monitor_.samples();
  if (!samples.empty()) {
    monitor_.go_to(std::ranges::max_element(samples) - samples.begin());
  }
}

QString ClippingPlot::summary() const {
  const std::vector<float>& samples = monitor_.samples();
  const std::vector<float>& earlier = monitor_.earlier_samples();
  if (monitor_.is_measuring() || samples.empty()) {
    return "Measuring…";
  }
  const QString was = earlier.empty() ? "" : QString::asprintf(", was %.0f", 1e3 * mean(earlier));
  return QString::asprintf("Mean %.0f mm", 1e3 * mean(samples)) + was +
         QString::asprintf("\nWorst %.0f mm", 1e3 * greatest(samples));
}

// In line with the middle of the timeline's handle.
double ClippingPlot::x_of(double seconds) const {
  const double handle = style()->pixelMetric(QStyle::PM_SliderLength);
  return handle / 2.0 + (width() - handle) * seconds / workspace_.session().playback().period();
}

QPolygonF ClippingPlot::outline_of(const std::vector<float>& samples, float top) const {
  QPolygonF points;
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    points += QPointF(x_of(static_cast<double>(sample) / clipping_fps),
                      height() - 1.0 - (height() - 4.0) * samples[sample] / top);
  }
  return points;
}

void ClippingPlot::paintEvent(QPaintEvent*) {
  constexpr float least_top = 0.05F;  // So that a trace of clipping looks like one; m.
  const QColor red(0xFF4D55);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().base());
  painter.drawRoundedRect(rect(), 3.0, 3.0);
  if (!workspace_.is_open()) {
    return;
  }
  const float top =
      std::max({greatest(monitor_.samples()), greatest(monitor_.earlier_samples()), least_top});
  if (QPolygonF area = outline_of(monitor_.samples(), top); !area.empty()) {
    area += {QPointF(area.back().x(), height()), QPointF(area.front().x(), height())};
    painter.setBrush(red);
    painter.drawPolygon(area);
  }
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawPolyline(outline_of(monitor_.earlier_samples(), top));
  painter.setPen(palette().color(QPalette::Text));
  const double now = x_of(workspace_.session().playback().time_in_period());
  painter.drawLine(QLineF(now, 0.0, now, height()));
}

void ClippingPlot::mousePressEvent(QMouseEvent* event) {
  constexpr double reach = 40.0;  // Pixels.
  const std::vector<float>& samples = monitor_.samples();
  std::optional<std::size_t> worst;
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    const double x = x_of(static_cast<double>(sample) / clipping_fps);
    if (std::abs(x - event->position().x()) < reach &&
        samples[sample] > (worst ? samples[*worst] : 0.0F)) {
      worst = sample;
    }
  }
  if (worst) {
    monitor_.go_to(*worst);
  } else {
    go_to_worst();
  }
}

}  // namespace flounce::editor
