#include "panels/number_box.hpp"

#include <QLineEdit>
#include <QMouseEvent>
#include <algorithm>
#include <cmath>

namespace flounce::editor {
namespace {

constexpr int decimal_places = 12;
constexpr double slider_ticks = 100.0;  // In each unit.
constexpr double pixels_a_step = 3.0;

/// A comma is a decimal point too, as keyboards in half the world have it.
std::optional<double> parse(QString text) {
  bool parsed = false;
  const double number = text.replace(',', '.').toDouble(&parsed);
  return parsed && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

NumberBox::NumberBox(const FieldInfo& info, NumberSink sink) : info_(info), sink_(std::move(sink)) {
  const bool whole =
      info.kind == FieldKind::integer || info.kind == FieldKind::count_or_points || info.whole;
  setDecimals(whole ? 0 : decimal_places);
  setRange(info.range.min + (info.range.excludes_min ? 1e-6 : 0.0), info.range.max);
  setButtonSymbols(NoButtons);
  setKeyboardTracking(false);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFocusPolicy(Qt::TabFocus);  // A press may start a drag, so a click focuses on release.
  lineEdit()->setCursor(Qt::SizeHorCursor);
  if (info.optional) {
    const bool has_room = info.kind != FieldKind::vector && !info.when_unset.empty();
    lineEdit()->setPlaceholderText(has_room ? QString::fromStdString(info.when_unset) : "auto");
  }
  lineEdit()->installEventFilter(this);
  connect(this, &QDoubleSpinBox::valueChanged, this, [this](double number) {
    typed_.reset();
    sink_.set(number);
  });
  connect(lineEdit(), &QLineEdit::textEdited, this, [this](const QString& text) { typed_ = text; });
  connect(this, &QDoubleSpinBox::editingFinished, this, &NumberBox::finish_typing);
}

// Typing the value that is shown changes nothing here, but it must reach the other selected items.
void NumberBox::finish_typing() {
  lineEdit()->setModified(false);
  if (parse(std::exchange(typed_, std::nullopt).value_or(QString()))) {
    sink_.set(value());
  }
}

void NumberBox::present(std::optional<double> number, bool mixed) {
  if (typed_) {
    return;
  }
  const QSignalBlocker quiet(this);
  if (unset_ != !number || number.value_or(value()) != value()) {
    unset_ = !number;
    setValue(number.value_or(0.0));
    lineEdit()->setCursorPosition(0);
  }
  if (QFont style = font(); style.italic() != mixed) {
    style.setItalic(mixed);
    setFont(style);
  }
}

double NumberBox::step_at(double number) const {
  if (decimals() == 0 || info_.unit.starts_with("degrees")) {
    return 1.0;
  }
  if (info_.range.max <= 1.0) {
    return 0.01;
  }
  const double least = info_.unit == "m" || info_.unit == "kg" ? 0.001 : 0.01;
  return std::max(least,
                  std::pow(10.0, std::floor(std::log10(std::abs(number) + least)) - 1.0) / 2.0);
}

void NumberBox::stepBy(int steps) {
  const double step = step_at(value());
  setValue(std::round(value() / step + steps) * step);
}

QString NumberBox::textFromValue(double number) const {
  return unset_ ? QString() : QString::number(number, 'g', 6);
}

// The text shows fewer digits than the value has; passing through the box must not round it.
double NumberBox::valueFromText(const QString& text) const {
  return typed_ || lineEdit()->isModified()
             ? std::clamp(parse(text).value_or(value()), minimum(), maximum())
             : value();
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const {
  return parse(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

QSize NumberBox::sizeHint() const { return {40, fontMetrics().height() + 7}; }

bool NumberBox::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::MouseButtonPress && !hasFocus()) {
    if (const auto* press = static_cast<QMouseEvent*>(event); press->button() == Qt::LeftButton) {
      pointer_x_ = press->globalPosition().x();
      return true;
    }
  } else if (type == QEvent::MouseMove && pointer_x_) {
    drag(*static_cast<QMouseEvent*>(event));
    return true;
  } else if (type == QEvent::MouseButtonRelease && pointer_x_) {
    pointer_x_.reset();
    if (std::exchange(dragging_, false)) {
      sink_.dragging(false);
    } else {
      setFocus(Qt::TabFocusReason);  // Which selects the text.
    }
    return true;
  }
  return false;
}

void NumberBox::drag(const QMouseEvent& event) {
  const double pace = pixels_a_step * (event.modifiers().testFlag(Qt::ShiftModifier) ? 5.0 : 1.0);
  const double from = pointer_x_.value_or(0.0);
  const auto steps = static_cast<int>((event.globalPosition().x() - from) / pace);
  if (steps == 0) {
    return;
  }
  if (!std::exchange(dragging_, true)) {
    sink_.dragging(true);
  }
  pointer_x_ = from + steps * pace;
  stepBy(steps);
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && typed_) {
    typed_.reset();
    lineEdit()->setText(textFromValue(value()));
  } else {
    QDoubleSpinBox::keyPressEvent(event);
  }
}

// Scrolling the inspector must not change what passes under the pointer.
void NumberBox::wheelEvent(QWheelEvent* event) {
  if (hasFocus()) {
    QDoubleSpinBox::wheelEvent(event);
  } else {
    event->ignore();
  }
}

NumberSlider::NumberSlider(double least, double most, const NumberSink& sink)
    : QSlider(Qt::Horizontal) {
  setRange(qRound(least * slider_ticks), qRound(most * slider_ticks));
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFocusPolicy(Qt::NoFocus);
  connect(this, &QSlider::valueChanged, this, [sink](int tick) { sink.set(tick / slider_ticks); });
  connect(this, &QSlider::sliderPressed, this, [sink] { sink.dragging(true); });
  connect(this, &QSlider::sliderReleased, this, [sink] { sink.dragging(false); });
}

void NumberSlider::present(double number) {
  const QSignalBlocker quiet(this);
  setValue(qRound(number * slider_ticks));
}

void NumberSlider::wheelEvent(QWheelEvent* event) { event->ignore(); }

}  // namespace flounce::editor
