#include "panels/field_form.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "document/commands.hpp"

namespace flounce::editor {
namespace {

/// How far an axis reaches when it is unlocked.
constexpr float usual_slide = 0.05F;  // m.
constexpr float usual_turn = 30.0F;   // Degrees.

int depth_of(const Field& field) { return static_cast<int>(std::ranges::count(field.path, '.')); }

QString unit_of(const FieldInfo& info) {
  return info.kind == FieldKind::rotation ? "°" : qt_text(info.unit).replace("degrees", "°");
}

QString help_for(const FieldInfo& info) {
  QString help = qt_text(info.help);
  constexpr double unbounded = 1e6;
  if (info.range.min < info.range.max && info.range.max < unbounded) {
    help += QString(info.range.excludes_min ? "\nAbove %1, up to %2 %3" : "\nFrom %1 to %2 %3")
                .arg(info.range.min)
                .arg(info.range.max)
                .arg(qt_text(info.unit));
  }
  if (!info.when_unset.empty()) {
    help += "\nWhen not set: " + qt_text(info.when_unset);
  }
  return plain_tip(help);
}

QWidget* label_for(const FieldInfo& info) {
  QWidget* label = label_with_unit(qt_text(title_of(info.key)), unit_of(info));
  label->setToolTip(help_for(info));
  return label;
}

QToolButton* wide_button(const QString& text, const std::string& name, const QString& tip,
                         const std::function<void()>& clicked) {
  QToolButton* button = sign_button(text, qt_text(name), tip, clicked);
  button->setAutoRaise(false);
  button->setMaximumWidth(QWIDGETSIZE_MAX);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return button;
}

/// A switch that is on takes the colour of a selection.
void light(QToolButton& button, bool on) {
  QPalette colors;
  if (on) {
    colors.setColor(QPalette::Button, colors.color(QPalette::Highlight));
    colors.setColor(QPalette::ButtonText, colors.color(QPalette::HighlightedText));
  } else if (button.autoRaise()) {
    colors.setColor(QPalette::ButtonText, colors.color(QPalette::PlaceholderText));
  }
  button.setPalette(colors);
  button.setCheckable(true);
  button.setChecked(on);
}

/// effect · (s·x + (1 − s)·x⁴ / (x⁴ + (1 − x)⁴)), as the cause x goes from 0 to 1.
Numbers response_curve(double effect, double sensitivity) {
  constexpr int spans = 32;
  Numbers curve;
  for (int i = 0; i <= spans; ++i) {
    const double x = static_cast<double>(i) / spans;
    const double late = std::pow(x, 4) / (std::pow(x, 4) + std::pow(1.0 - x, 4));
    curve.push_back(effect * std::lerp(late, x, sensitivity));
  }
  return curve;
}

/// One axis of an item: a constraint's own, or of a chain's template.
struct Axis {
  AxisSettings Constraint::* axes;
  int index;

  [[nodiscard]] AxisState state(const Rig& rig, Item item) const {
    return state_of((item.kind == ItemKind::constraint
                         ? rig.constraints[item.index]
                         : sample_along(rig.body_chains[item.index], 0.5F).constraint).*
                        axes,
                    index);
  }

  void set(Rig& rig, Item item, AxisState wanted) const {
    const float reach = axes == &Constraint::linear ? usual_slide : usual_turn;
    if (item.kind == ItemKind::constraint) {
      set_state(rig.constraints[item.index].*axes, index, wanted, reach);
    } else {
      set_state(rig.body_chains[item.index], axes, index, wanted, reach);
    }
  }
};

}  // namespace

FieldForm::FieldForm(Workspace& workspace, std::vector<Item> items, std::set<std::string>& toggled,
                     std::function<void(const Diagnostics&)> changed)
    : fields_(workspace, std::move(items)), editors_(fields_), toggled_(toggled) {
  fields_.changed = std::move(changed);
  auto* cards = new QVBoxLayout(this);
  cards->setContentsMargins({});
  cards->setSpacing(4);
  Card* card = nullptr;
  std::string card_path;
  std::string skipped;  // The start of the paths in a folded object.
  const bool tissue = fields_.items().back().kind == ItemKind::tissue;
  for (const Field& field : fields_.fields()) {
    if (!skipped.empty() && field.path.starts_with(skipped)) {
      continue;
    }
    const bool is_object = field.info->kind == FieldKind::object;
    const bool is_response = is_object && tissue && depth_of(field) > 0;
    const std::string owner =
        is_object && !is_response
            ? field.path
            : field.path.substr(0, depth_of(field) > 0 ? field.path.rfind('.') : 0);
    if (card == nullptr || owner != card_path) {
      cards->addWidget(card = new Card);
      card_path = owner;
    }
    if (!is_object) {
      add_field(*card, field);
    } else if (!(is_response ? add_response(*card, field) : add_object(*card, field))) {
      skipped = field.path + '.';
    }
  }
}

// A control that loses the focus as it is deleted still calls on the members.
FieldForm::~FieldForm() {
  retire();
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

bool FieldForm::refresh() {
  if (!fields_.refresh() || refolded_) {
    return false;
  }
  editors_.present();
  return true;
}

const Field* FieldForm::find(const std::string& path) const {
  const auto found = std::ranges::find(fields_.fields(), path, &Field::path);
  return found != fields_.fields().end() ? &*found : nullptr;
}

void FieldForm::add_field(Card& card, const Field& field) {
  if (field.info->key == "value") {
    return;  // It is in its parameter's heading.
  }
  QWidget* label = label_for(*field.info);
  if (field.info->may_vary || field.info->kind == FieldKind::profile) {
    label->layout()->setContentsMargins({});
    label->layout()->addWidget(along_button(field));
  }
  card.add_row(label, editors_.editor_of(field), {reset_button(field)});
  if (field.path == "pivot") {
    add_frame_buttons(card);
  }
}

bool FieldForm::add_object(Card& card, const Field& field) {
  const std::string& path = field.path;
  const Field* value = find(path + ".value");
  const bool present = !field.info->optional || field.value == FieldValue(true);
  const bool starts_folded = value != nullptr || path == "constraint.linear";
  const bool open = present && starts_folded == toggled_.contains(path);

  QToolButton* fold = sign_button(open ? "▾" : "▸", qt_text(path + ".fold"),
                                  open ? "Fold" : "Unfold", [this, path] {
                                    if (toggled_.erase(path) == 0) {
                                      toggled_.insert(path);
                                    }
                                    refolded_ = true;
                                    fields_.changed({});
                                  });
  fold->setEnabled(present);
  FieldInfo heading = *field.info;
  heading.unit = value != nullptr ? value->info->unit : "";
  QWidget* label = label_for(heading);
  if (value != nullptr) {
    QBoxLayout* controls = editors_.editor_of(*value);
    controls->addWidget(reset_button(*value));
    card.add_row(label, controls, {fold});
  } else {
    embolden(*label);
    QBoxLayout* controls =
        side_by_side({plain_label(present ? "" : qt_text(heading.when_unset), true)});
    controls->itemAt(0)->widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    if (heading.optional) {
      controls->setSpacing(6);
      controls->insertWidget(0, editors_.check_box_of(field));
    }
    card.add_row(label, controls, {fold});
  }
  if (open && find(path + ".lower") != nullptr) {
    add_axis_buttons(card, field);
  }
  return open;
}

bool FieldForm::add_response(Card& card, const Field& field) {
  const Field& effect = *find(field.path + ".effect");
  const Field& sensitivity = *find(field.path + ".sensitivity");
  auto* plot = new CurvePlot(2 * (fontMetrics().height() + 7) + 2, 1.0);
  plot->setObjectName(qt_text(field.path + ".curve"));
  plot->setToolTip(plain_tip("The share that is added, as the cause grows from none to whole."));
  editors_.keep_showing([this, plot, path = field.path] {
    plot->set_curves({response_curve(std::get<double>(fields_.value(path + ".effect")),
                                     std::get<double>(fields_.value(path + ".sensitivity")))});
  });
  auto* sliders = new QVBoxLayout;
  sliders->setSpacing(2);
  // A parameter stays within 0.25 to 4 times its value, so these effects span what matters.
  for (const auto& [part, least, most] :
       {std::tuple(&effect, -1.0, 3.0), {&sensitivity, 0.0, 1.0}}) {
    QBoxLayout* row = editors_.slider_of(*part, least, most);
    QWidget* label = label_for(*part->info);
    label->setFixedWidth(fontMetrics().horizontalAdvance("Sensitivity") + 12);
    row->insertWidget(0, label);
    row->addWidget(reset_button(*part));
    sliders->addLayout(row);
  }
  QWidget* title = label_for(*field.info);
  embolden(*title);
  title->layout()->setContentsMargins(0, 6, 0, 0);
  card.add_wide(side_by_side({title}));
  QBoxLayout* both = side_by_side({plot});
  both->setSpacing(6);
  both->addLayout(sliders, 4);
  card.add_wide(both);
  both->setContentsMargins({});  // The reset buttons take the margin.
  return false;
}

void FieldForm::add_axis_buttons(Card& card, const Field& field) {
  const auto axes = field.info->key == "linear" ? &Constraint::linear : &Constraint::angular;
  const std::string type =
      field.path.substr(0, field.path.size() - field.info->key.size()) + "type";
  for (const AxisState state : {AxisState::locked, AxisState::free}) {
    const bool locks = state == AxisState::locked;
    std::vector<QWidget*> buttons;
    for (int index = 0; index < 3; ++index) {
      const Axis axis{axes, index};
      const auto holds = [this, axis, state] {
        return axis.state(fields_.workspace().rig(), fields_.items().back()) == state;
      };
      const auto toggle = [this, axis, state, holds] {
        const AxisState wanted = holds() ? AxisState::limited : state;
        fields_.edit("Lock or free axis", [&](Rig& rig, Item item) {
          axis.set(rig, item, wanted);
          return Diagnostics{};
        });
      };
      QToolButton* button = wide_button(
          QChar("XYZ"[index]), field.path + (locks ? ".lock." : ".free.") + std::to_string(index),
          locks ? "Allow no motion on this axis" : "Allow any motion on this axis", toggle);
      editors_.keep_showing([this, button, holds, index, type] {
        light(*button, holds());
        button->setEnabled(index == 0 ||
                           fields_.value(type) != FieldValue(std::string("distance")));
      });
      buttons.push_back(button);
    }
    card.add_row(plain_label(locks ? "Locked" : "Free"), side_by_side(buttons));
  }
}

void FieldForm::add_frame_buttons(Card& card) {
  const auto button = [this](Side side, const std::string& letter) {
    const auto compute = [this, side](Rig& rig, Item item) {
      Diagnostics refused;
      if (!compute_frames(rig, fields_.workspace().model(), item.index, side)) {
        refused.error("", "the constraint or one of its bodies has an error");
      }
      return refused;
    };
    return wide_button(qt_text("From " + letter), "frameFrom" + letter,
                       "Set both frames to meet at this body's centre, at rest",
                       [this, compute] { fields_.edit("Compute frames", compute); });
  };
  card.add_row(plain_label("Compute frames"),
               side_by_side({button(Side::a, "A"), button(Side::b, "B")}));
}

QWidget* FieldForm::reset_button(const Field& field) {
  QToolButton* button =
      sign_button("↺", qt_text(field.path + ".reset"), "Reset to the default",
                  [this, field] { fields_.set(field.path, field.default_value); });
  QSizePolicy policy = button->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  button->setSizePolicy(policy);
  button->setParent(this);  // Else showing it would open a window.
  editors_.keep_showing([this, button, field] {
    button->setVisible(!field.info->required && (fields_.value(field.path) != field.default_value ||
                                                 fields_.mixed(field.path)));
  });
  return button;
}

QWidget* FieldForm::along_button(const Field& field) {
  const bool varies = varies_along(*field.info, field.value);
  const auto toggle = [varies, info = field.info](FieldValue& value) {
    if (varies_along(*info, value) != varies) {
      return;  // Another selected item is already as this one will be.
    }
    if (info->kind == FieldKind::profile) {
      value = Numbers(varies ? 1 : 2, numbers_in(value).at(0));
    } else if (!varies) {
      value = Along{{numbers_in(value), numbers_in(value)}};
    } else if (const std::vector<Numbers> knots = std::get<Along>(value).values; !knots.empty()) {
      value = knots[0].size() == 1 ? FieldValue(knots[0][0]) : FieldValue(knots[0]);
    }
  };
  QToolButton* button =
      sign_button("∿", qt_text(field.path + ".along"), "Vary it along the chain",
                  [this, toggle, path = field.path] { fields_.change(path, toggle); });
  light(*button, varies);
  return button;
}

}  // namespace flounce::editor
