#pragma once

#include <QWidget>

namespace flounce::editor {

class ClippingMonitor;
class Workspace;

/// Clipping over the timeline's period. A click goes to the worst frame near it.
class ClippingPlot : public QWidget {
 public:
  ClippingPlot(Workspace& workspace, ClippingMonitor& monitor);

  void go_to_worst();
  /// The figures, on two lines.
  [[nodiscard]] QString summary() const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] double x_of(double seconds) const;
  [[nodiscard]] QPolygonF outline_of(const std::vector<float>& samples, float top) const;

  Workspace& workspace_;
  ClippingMonitor& monitor_;
};

}  // namespace flounce::editor
