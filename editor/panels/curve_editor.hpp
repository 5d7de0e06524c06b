#pragma once

#include <functional>
#include <optional>

#include "panels/look.hpp"

namespace flounce::editor {

/// A plot of one curve whose knots can be dragged up and down, past its edges too.
class CurveEditor : public CurvePlot {
 public:
  struct Sink {
    std::function<void(std::size_t knot, double value)> set;
    std::function<void(bool)> dragging;
  };

  /// Knots stay between `least` and `most`.
  CurveEditor(double least, double most, Sink sink);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  [[nodiscard]] Scale scale() const override;

 private:
  struct Drag {
    std::size_t knot;
    Scale scale;  ///< It holds still under the pointer.
    double grip;  ///< The knot's value less the pointer's.
  };

  double least_;
  double most_;
  Sink sink_;
  std::optional<Drag> drag_;
};

/// The same curve through another number of evenly spread knots, to four digits.
[[nodiscard]] std::vector<double> resampled(const std::vector<double>& curve, std::size_t knots);

}  // namespace flounce::editor
