#pragma once

#include <QDoubleSpinBox>
#include <QSlider>
#include <functional>
#include <optional>

#include "flounce/fields.hpp"

namespace flounce::editor {

/// Where a control sends what its user does.
struct NumberSink {
  std::function<void(double)> set;
  std::function<void(bool)> dragging;
};

/// A number to type, to step with the arrow keys, or to drag sideways: finely with Shift.
class NumberBox : public QDoubleSpinBox {
 public:
  NumberBox(const FieldInfo& info, NumberSink sink);

  /// Shows a value without sending it, unless the user is typing. `mixed` says that the selected
  /// items differ in it.
  void present(std::optional<double> number, bool mixed);

  void stepBy(int steps) override;
  [[nodiscard]] QString textFromValue(double number) const override;
  [[nodiscard]] double valueFromText(const QString& text) const override;
  QValidator::State validate(QString& text, int& position) const override;
  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  /// A round step that suits the unit and the size of the value.
  [[nodiscard]] double step_at(double number) const;
  void finish_typing();
  void drag(const QMouseEvent& event);

  const FieldInfo& info_;
  NumberSink sink_;
  bool unset_ = false;
  std::optional<QString> typed_;     ///< Until it is entered.
  std::optional<double> pointer_x_;  ///< While the button is down.
  bool dragging_ = false;
};

/// A slider over part of a field's range. A drag is reported as such.
class NumberSlider : public QSlider {
 public:
  NumberSlider(double least, double most, const NumberSink& sink);

  void present(double number);

 protected:
  void wheelEvent(QWheelEvent* event) override;
};

}  // namespace flounce::editor
