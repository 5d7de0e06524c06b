#pragma once

#include <QWidget>

#include "session/motion_log.hpp"

namespace flounce::editor {

class Workspace;

/// Plots the selected item's motion over time, beside what each layer costs.
class MotionPanel : public QWidget {
 public:
  explicit MotionPanel(Workspace& workspace);

  [[nodiscard]] const MotionLog& log() const { return log_; }
  [[nodiscard]] QSize sizeHint() const override { return {600, 110}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void record();
  void paint_curves(QPainter& painter, const QRectF& area) const;
  void paint_costs(QPainter& painter, const QRectF& area) const;

  Workspace& workspace_;
  MotionLog log_;
  std::vector<double> costs_;  ///< Of each layer, smoothed; s a 60 fps frame.
  std::uint64_t steps_ = 0;
};

}  // namespace flounce::editor
