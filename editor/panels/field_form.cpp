#include "panels/field_form.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "panels/curve_editor.hpp"

namespace flounce::editor {
namespace {

/// What a length that is not set starts from, when it is made to vary; m.
constexpr double first_length = 0.1;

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

/// Fields with the same answer share a card. A list has one for all its entries.
std::string card_of(const Field& field, bool is_heading) {
  const std::string& path = field.path;
  if (is_heading || field.info->kind == FieldKind::list || path.find('[') != std::string::npos) {
    return path.substr(0, path.find('['));
  }
  return path.substr(0, depth_of(field) > 0 ? path.rfind('.') : 0);
}

}  // namespace

QWidget* FieldForm::label_for(const FieldInfo& info) {
  QWidget* label = label_with_unit(qt_text(title_of(info.key)), unit_of(info));
  label->setToolTip(help_for(info));
  return label;
}

FieldForm::FieldForm(Workspace& workspace, std::vector<Item> items,
                     std::function<void(const Diagnostics&)> changed)
    : fields_(workspace, std::move(items)), editors_(fields_) {
  fields_.changed = std::move(changed);
  auto* cards = new QVBoxLayout(this);
  cards->setContentsMargins({});
  cards->setSpacing(4);
  for (const FieldGroup& group : grouped(fields_.items().back().kind, fields_.fields())) {
    if (group.title.empty() || add_group_heading(group)) {
      add_cards(group);
    }
  }
}

void FieldForm::add_cards(const FieldGroup& group) {
  Card* card = nullptr;
  std::string card_path;
  std::string skipped;  // The start of the paths in a folded object.
  std::string entry;    // Of the list being added.
  const bool tissue = fields_.items().back().kind == ItemKind::tissue;
  for (const Field* member : group.fields) {
    const Field& field = *member;
    if (!skipped.empty() && field.path.starts_with(skipped)) {
      continue;
    }
    const bool is_object = field.info->kind == FieldKind::object;
    const bool is_response = is_object && tissue && depth_of(field) > 0;
    if (const std::string owner = card_of(field, is_object && !is_response);
        card == nullptr || owner != card_path) {
      layout()->addWidget(card = new Card);
      card_path = owner;
    }
    if (const std::string own = field.path.substr(0, field.path.find(']') + 1);
        std::exchange(entry, own) != own && !own.empty()) {
      add_entry_heading(*card, own);
    }
    if (field.info->kind == FieldKind::list) {
      skipped = add_list(*card, field) ? "" : field.path + '[';
    } else if (!is_object) {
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
  // A parameter's value is in its heading.
  if (field.info->key == "value" || add_many_names(card, field)) {
    return;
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
  const bool open = present && is_open(path, value != nullptr);

  QWidget* fold = fold_button(path, open);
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
  } else if (open && path == "medium") {
    add_medium_buttons(card);
  }
  return open;
}

bool FieldForm::add_response(Card& card, const Field& field) {
  const Field& effect = *find(field.path + ".effect");
  const Field& sensitivity = *find(field.path + ".sensitivity");
  auto* plot = new CurvePlot(2 * (fontMetrics().height() + 7) + 2, 1.0);
  plot->setObjectName(qt_text(field.path + ".curve"));
  plot->setToolTip(plain_tip("The fraction that is added, as the cause grows from none to whole."));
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

QWidget* FieldForm::reset_button(const Field& field) {
  QToolButton* button =
      sign_button("↺", qt_text(field.path + ".reset"), "Reset to the default",
                  [this, field] { fields_.set(field.path, field.default_value); });
  QSizePolicy policy = button->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  button->setSizePolicy(policy);
  button->setParent(this);  // Else showing it would open a window.
  editors_.keep_showing([this, button, field] { button->setVisible(fields_.is_changed(field)); });
  return button;
}

QWidget* FieldForm::along_button(const Field& field) {
  const bool varies = varies_along(*field.info, field.value);
  const auto toggle = [varies, info = field.info](FieldValue& value) {
    if (varies_along(*info, value) != varies) {
      return;  // Another selected item is already as this one will be.
    }
    if (info->kind == FieldKind::profile) {
      const Numbers numbers = numbers_in(value);
      value = Numbers(varies ? 1 : 2, numbers.empty() ? first_length : numbers.front());
    } else if (!varies) {
      value = Along{{numbers_in(value), numbers_in(value)}};
    } else if (const std::vector<Numbers> knots = std::get<Along>(value).values; !knots.empty()) {
      value = knots[0].size() == 1 ? FieldValue(knots[0][0]) : FieldValue(knots[0]);
    }
  };
  QToolButton* button =
      sign_button("∿", qt_text(field.path + ".along"),
                  field.info->key == "maxDistance" ? "Vary it from the pins outward"
                                                   : "Vary it along the chain",
                  [this, toggle, path = field.path] { fields_.change(path, toggle); });
  light(*button, varies);
  return button;
}

}  // namespace flounce::editor
