#pragma once

#include <QFrame>
#include <functional>
#include <vector>

#include "flounce/fields.hpp"

class QBoxLayout;

namespace flounce::editor {

class Brush;

/// The brush's settings and the legend of its colours, laid over a corner of the viewport.
class BrushBar : public QFrame {
 public:
  /// The brush must outlive it.
  BrushBar(Brush& brush, QWidget* viewport);

  /// Shows the settings as they now are.
  void present();
  /// Multiplies the brush's radius.
  void resize_brush(float factor);

 private:
  struct Option {
    const char* name;
    const char* text;
    const char* tip;
  };

  /// One button for each value of an enumeration, in its order.
  template <typename Value>
  void add_options(QBoxLayout& row, Value& chosen, std::initializer_list<Option> options);
  void add_number(QBoxLayout& row, const char* title, const FieldInfo& info, float& number,
                  const std::function<bool()>& is_used);

  Brush& brush_;
  std::vector<std::function<void()>> presenters_;
};

}  // namespace flounce::editor
