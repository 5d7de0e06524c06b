#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

namespace flounce::editor {

/// A small graph of curves, each given as values spread evenly from left to right. It shows 0 and
/// at least `least_top`.
class CurvePlot : public QWidget {
 public:
  CurvePlot(int height, double least_top);

  void set_curves(std::vector<std::vector<double>> curves);

 protected:
  /// The values at the bottom and the top of the area.
  struct Scale {
    double bottom;
    double top;
  };

  void paintEvent(QPaintEvent* event) override;
  [[nodiscard]] virtual Scale scale() const;
  [[nodiscard]] const std::vector<std::vector<double>>& curves() const { return curves_; }
  [[nodiscard]] QRectF area() const;
  [[nodiscard]] double value_at(double y) const;
  [[nodiscard]] QPolygonF points_of(const std::vector<double>& curve) const;

 private:
  std::vector<std::vector<double>> curves_;
  double least_top_;
};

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
