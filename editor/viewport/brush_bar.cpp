#include "viewport/brush_bar.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include <algorithm>

#include "document/rounding.hpp"
#include "panels/look.hpp"
#include "panels/number_box.hpp"
#include "viewport/brush.hpp"

namespace flounce::editor {
namespace {

const FieldInfo radius_info{.key = "brush_radius", .unit = "m", .range = {0.001, 100.0}};
const FieldInfo strength_info{.key = "brush_strength", .range = {0.0, 1.0}};
const FieldInfo distance_info{.key = "brush_distance", .unit = "m", .range = {0.0, 100.0}};
const FieldInfo softness_info{.key = "brush_softness", .range = {0.0, 1.0}};

class Legend : public QWidget {
 public:
  explicit Legend(const Brush& brush) : brush_(brush) {
    setObjectName("brush_legend");
    setMinimumSize(160, fontMetrics().height() + strip_height + 2);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const PaintScale scale = brush_.scale();
    QPainter painter(this);
    for (int x = 0; x < width(); ++x) {
      const glm::vec4 color =
          scale.color_of(scale.value_at(static_cast<float>(x) / static_cast<float>(width() - 1)));
      painter.fillRect(x, 0, 1, strip_height, QColor::fromRgbF(color.r, color.g, color.b));
    }
    const QStringList words = words_for(scale);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, words[0]);
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignHCenter, words[1]);
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, words[2]);
  }

 private:
  static constexpr int strip_height = 7;  // Pixels.

  static QStringList words_for(const PaintScale& scale) {
    if (scale.field == Painted::max_distance) {
      return {"0", QString::number(scale.value_at(0.5F), 'g', 2) + " m",
              QString::number(scale.top, 'g', 2) + " m or more"};
    }
    return scale.field == Painted::pins ? QStringList{"Free", "", "Pinned"}
                                        : QStringList{"0, stiff", "0.5, as set", "1, limp"};
  }

  const Brush& brush_;
};

QToolButton* bar_button(QBoxLayout& row, const char* name, const char* text, const char* tip) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setText(text);
  button->setToolTip(tip);
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  row.addWidget(button);
  return button;
}

}  // namespace

template <typename Value>
void BrushBar::add_options(QBoxLayout& row, Value& chosen, std::initializer_list<Option> options) {
  for (const Option& option : options) {
    const auto value = static_cast<Value>(&option - options.begin());
    QToolButton* button = bar_button(row, option.name, option.text, option.tip);
    button->setCheckable(true);
    connect(button, &QToolButton::clicked, this, [this, &chosen, value] {
      chosen = value;
      present();
    });
    presenters_.emplace_back([button, &chosen, value] { button->setChecked(chosen == value); });
  }
  row.addSpacing(14);
}

BrushBar::BrushBar(Brush& brush, QWidget* viewport) : QFrame(viewport), brush_(brush) {
  setObjectName("brush_bar");
  setStyleSheet("#brush_bar { background: palette(window); border-radius: 6px }");
  setAttribute(Qt::WA_NoMousePropagation);
  setCursor(Qt::ArrowCursor);
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(8, 6, 8, 6);
  rows->setSizeConstraint(QLayout::SetFixedSize);
  auto* buttons = new QHBoxLayout;
  auto* numbers = new QHBoxLayout;
  buttons->setSpacing(2);
  rows->addLayout(buttons);
  rows->addLayout(numbers);

  BrushSettings& settings = brush.settings();
  add_options(
      *buttons, settings.paints,
      {{"brush_pins", "Pins", "Where the cloth follows the animation exactly"},
       {"brush_max_distance", "Max distance", "How far it may stray from the animation"},
       {"brush_soft", "Softness", "How readily it folds, and gives up its modelled shape"}});
  add_options(*buttons, settings.mode,
              {{"brush_paint", "Paint", "Pin, or lay on the value"},
               {"brush_erase", "Erase", "Free, or go back to the cloth's own value"},
               {"brush_smooth", "Smooth", "Blend toward the mean under the brush"}});
  QToolButton* mirror = bar_button(*buttons, "brush_mirror", "Mirror", "Paint both sides alike");
  mirror->setCheckable(true);
  mirror->setChecked(settings.mirror);
  connect(mirror, &QToolButton::toggled, this, [&settings](bool on) { settings.mirror = on; });
  buttons->addStretch();
  connect(
      bar_button(*buttons, "brush_clear", "Clear", "Take all such paint off the selected cloth"),
      &QToolButton::clicked, this, [&brush] { brush.clear(); });

  const auto lays_on = [&settings](Painted field) {
    return [&settings, field] {
      return settings.paints == field && settings.mode == BrushMode::paint;
    };
  };
  add_number(*numbers, "Radius", radius_info, settings.radius, [] { return true; });
  add_number(*numbers, "Strength", strength_info, settings.strength,
             [&settings] { return settings.paints != Painted::pins; });
  add_number(*numbers, "Value", distance_info, settings.max_distance,
             lays_on(Painted::max_distance));
  add_number(*numbers, "Value", softness_info, settings.softness, lays_on(Painted::softness));
  numbers->addStretch();
  rows->addWidget(new Legend(brush));
  hide();
}

void BrushBar::add_number(QBoxLayout& row, const char* title, const FieldInfo& info, float& number,
                          const std::function<bool()>& is_used) {
  QWidget* label = plain_label(qt_text(title + (info.unit.empty() ? "" : ", " + info.unit)));
  auto* box = new NumberBox(
      info, {[this, &info, &number](double value) {
               number = static_cast<float>(std::clamp(value, info.range.min, info.range.max));
               present();
             },
             [](bool /*dragging*/) {}});
  box->setObjectName(qt_text(info.key));
  box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  box->setFixedWidth(58);
  row.addWidget(label);
  row.addWidget(box);
  presenters_.emplace_back([label, box, &number, is_used] {
    label->setVisible(is_used());
    box->setVisible(is_used());
    box->present(to_digits_of(number, number, 4), false);
  });
}

void BrushBar::present() {
  BrushSettings& settings = brush_.settings();
  const bool can_smooth = settings.paints != Painted::pins;  // A vertex is pinned or it is not.
  if (!can_smooth && settings.mode == BrushMode::smooth) {
    settings.mode = BrushMode::paint;
  }
  findChild<QToolButton*>("brush_smooth")->setEnabled(can_smooth);
  for (const std::function<void()>& presenter : presenters_) {
    presenter();
  }
  update();
}

void BrushBar::resize_brush(float factor) {
  float& radius = brush_.settings().radius;
  radius = std::clamp(rounded(radius * factor), static_cast<float>(radius_info.range.min),
                      static_cast<float>(radius_info.range.max));
  present();
}

}  // namespace flounce::editor
