#include "window/motion_panel.hpp"

#include <QPainter>
#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "session/session.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

constexpr std::array<QRgb, 3> axis_colors{0xF25454, 0x73D959, 0x5494FF};

struct CostedLayer {
  const char* name;
  double Timings::* time;
  bool by_steps;  ///< Its cost goes with the steps taken, not the frames shown.
};

constexpr std::array<CostedLayer, 6> costed_layers{{{"Bodies", &Timings::bodies, true},
                                                    {"Strands", &Timings::strands, true},
                                                    {"Tissue", &Timings::tissue, true},
                                                    {"Cloth", &Timings::cloth, true},
                                                    {"Pose", &Timings::pose, false},
                                                    {"Skin", &Timings::skin, false}}};

/// The least of 1, 2, 5, 10, 20 and so on that is no less than `value`.
double round_up(double value) {
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (step * decade >= value) {
      return step * decade;
    }
  }
  return 10.0 * decade;
}

}  // namespace

MotionPanel::MotionPanel(Workspace& workspace)
    : workspace_(workspace), costs_(costed_layers.size()) {
  setObjectName("motion");
  setMinimumHeight(90);
  connect(&workspace, &Workspace::frame_advanced, this, &MotionPanel::record);
  connect(&workspace, &Workspace::opened, this, [this] { log_ = {}; });
}

void MotionPanel::record() {
  const std::vector<Item>& selection = workspace_.selection();
  log_.record(workspace_.session().stage(), workspace_.rig(),
              selection.empty() ? std::nullopt : std::optional(selection.back()));
  // The simulation's cost goes with its steps, so it is given for a steady frame rate.
  const Character& character = workspace_.character();
  const std::uint64_t before = std::exchange(steps_, character.counters().steps);
  if (steps_ > before) {
    const double frames =
        static_cast<double>(steps_ - before) * 60.0 / character.settings().step_rate;
    for (std::size_t i = 0; i < costed_layers.size(); ++i) {
      const CostedLayer& layer = costed_layers[i];
      const double cost = character.timings().*layer.time / (layer.by_steps ? frames : 1.0);
      costs_[i] = std::lerp(costs_[i], cost, 0.1);
    }
  }
  update();
}

void MotionPanel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(rect(), palette().base());
  const QRectF area = QRectF(rect()).adjusted(8, 6, -8, -6);
  const double costs_width = fontMetrics().horizontalAdvance("Strands    00000 µs") + 40.0;
  paint_curves(painter, area.adjusted(0, 0, -costs_width - 16, 0));
  paint_costs(painter, area.adjusted(area.width() - costs_width, 0, 0, 0));
}

void MotionPanel::paint_curves(QPainter& painter, const QRectF& area) const {
  const std::deque<MotionLog::Sample>& samples = log_.samples();
  painter.setPen(palette().color(QPalette::PlaceholderText));
  if (samples.size() < 2) {
    painter.drawText(area, Qt::AlignCenter, "Select a part and play, to plot its motion");
    return;
  }
  glm::vec3 low = samples.front().value;
  glm::vec3 high = low;
  for (const MotionLog::Sample& sample : samples) {
    low = glm::min(low, sample.value);
    high = glm::max(high, sample.value);
  }
  // Angles are shown as they are, and each coordinate of a place about its own middle.
  const glm::vec3 middle = log_.is_angle() ? glm::vec3(0.0F) : (low + high) / 2.0F;
  const glm::vec3 swing = glm::max(high - middle, middle - low);
  const double range = round_up(std::max({swing.x, swing.y, swing.z, 0.1F}));
  painter.drawText(area, Qt::AlignLeft | Qt::AlignTop,
                   "±" + QString::number(range) + (log_.is_angle() ? "°" : " mm"));
  painter.drawText(area, Qt::AlignLeft | Qt::AlignBottom, QString("−%1 s").arg(MotionLog::span));
  painter.setPen(palette().color(QPalette::Mid));
  painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()));

  for (int axis = 0; axis < 3; ++axis) {
    QPolygonF curve;
    for (const auto& [time, value] : samples) {
      curve << QPointF(
          area.right() - (samples.back().time - time) / MotionLog::span * area.width(),
          area.center().y() - (value[axis] - middle[axis]) / range * area.height() / 2);
    }
    painter.setPen(QColor(axis_colors[axis]));
    painter.drawPolyline(curve);
    painter.drawText(area.adjusted(90 + 14 * axis, 0, 0, 0), QString("XYZ"[axis]));
  }
}

void MotionPanel::paint_costs(QPainter& painter, const QRectF& area) const {
  const double total = std::max(std::reduce(costs_.begin(), costs_.end()), 1e-9);
  const double pitch = std::min(area.height() / costed_layers.size(), 24.0);
  painter.setPen(palette().color(QPalette::Text));
  for (int layer = 0; layer < std::ssize(costs_); ++layer) {
    const QRectF row(area.left(), area.top() + pitch * layer, area.width(), pitch - 2.0);
    painter.fillRect(
        QRectF(row.topLeft(), QSizeF(row.width() * costs_[layer] / total, row.height())),
        palette().color(QPalette::Highlight).darker(160));
    const QRectF text = row.adjusted(4, 0, -4, 0);
    painter.drawText(text, Qt::AlignVCenter, costed_layers[layer].name);
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight,
                     QString::asprintf("%.0f µs", costs_[layer] * 1e6));
  }
}

}  // namespace flounce::editor
