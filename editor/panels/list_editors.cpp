#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <algorithm>

#include "panels/curve_editor.hpp"
#include "panels/field_editors.hpp"
#include "panels/look.hpp"

// FieldEditors' controls for values that are lists: curves, points and names.
namespace flounce::editor {
namespace {

constexpr std::size_t boxes_in_a_row = 3;

/// Calls `visit` with the entries of a curve or of a list of points.
template <typename Visit>
void with_knots(FieldValue& value, Visit visit) {
  if (auto* along = std::get_if<Along>(&value)) {
    visit(along->values);
  } else if (auto* points = std::get_if<std::vector<Numbers>>(&value)) {
    visit(*points);
  } else if (auto* numbers = std::get_if<Numbers>(&value)) {
    std::vector<Numbers> knots;
    knots.reserve(numbers->size());
    for (const double number : *numbers) {
      knots.push_back({number});
    }
    visit(knots);
    numbers->resize(knots.size());
    std::ranges::transform(knots, numbers->begin(), [](const Numbers& knot) { return knot[0]; });
  }
}

std::vector<Numbers> knots_in(FieldValue value) {
  std::vector<Numbers> copy;
  with_knots(value, [&](const std::vector<Numbers>& knots) { copy = knots; });
  return copy;
}

double* number_in(FieldValue& value, std::size_t knot, std::size_t axis) {
  if (auto* numbers = std::get_if<Numbers>(&value)) {
    return knot < numbers->size() ? &(*numbers)[knot] : nullptr;
  }
  double* number = nullptr;
  with_knots(value, [&](std::vector<Numbers>& knots) {
    number = knot < knots.size() && axis < knots[knot].size() ? &knots[knot][axis] : nullptr;
  });
  return number;
}

/// One for each axis.
std::vector<Numbers> curves_through(const std::vector<Numbers>& knots) {
  std::vector<Numbers> curves;
  for (const Numbers& knot : knots) {
    curves.resize(std::max(curves.size(), knot.size()));
    for (std::size_t axis = 0; axis < knot.size(); ++axis) {
      curves[axis].push_back(knot[axis]);
    }
  }
  return curves;
}

/// A curve keeps its shape and its ends. A list of points gains or loses its last.
void resize(std::vector<Numbers>& knots, std::size_t count, bool points) {
  const std::vector<Numbers> curves = curves_through(knots);
  knots.resize(count, knots.empty() ? Numbers(3) : knots.back());
  for (std::size_t axis = 0; !points && axis < curves.size(); ++axis) {
    const Numbers curve = resampled(curves[axis], count);
    for (std::size_t knot = 0; knot < count; ++knot) {
      knots[knot][axis] = curve[knot];
    }
  }
}

bool holds_points(const Field& field) {
  return std::holds_alternative<std::vector<Numbers>>(field.value);
}

QString caption_of(const Field& field, std::size_t count) {
  if (holds_points(field)) {
    return QString::number(count) + " points";
  }
  if (field.info->key == "maxDistance") {
    return "from the pins outward";
  }
  return varies_along(*field.info, field.value) ? "root to tip" : "middle to rim";
}

QBoxLayout* new_column() {
  auto* column = new QVBoxLayout;
  column->setSpacing(2);
  return column;
}

}  // namespace

QWidget* FieldEditors::curve_plot(const Field& field) {
  const auto set = [this, path = field.path](std::size_t knot, double number) {
    fields_.change(path, [&](FieldValue& value) {
      if (double* place = number_in(value, knot, 0)) {
        *place = number;
      }
    });
  };
  const Range& range = field.info->range;
  CurvePlot* plot = curves_through(knots_in(field.value)).size() == 1
                        ? new CurveEditor(range.min, range.max,
                                          {set, [this](bool begun) { fields_.dragging(begun); }})
                        : new CurvePlot(36, 0.0);
  plot->setObjectName(qt_text(field.path + ".curve"));
  keep_showing([this, plot, path = field.path] {
    plot->set_curves(curves_through(knots_in(fields_.value(path))));
  });
  return plot;
}

QBoxLayout* FieldEditors::knots_editor(const Field& field) {
  const std::vector<Numbers> knots = knots_in(field.value);
  if (knots.size() > most_entries_shown) {
    QLabel* count = plain_label({}, true);
    keep_showing(
        [this, count, path = field.path, noun = holds_points(field) ? " points" : " values"] {
          count->setText(QString::number(knots_in(fields_.value(path)).size()) + noun);
        });
    return side_by_side({count});
  }
  QBoxLayout* column = new_column();
  if (!holds_points(field)) {
    column->addWidget(curve_plot(field));
  }
  std::vector<QWidget*> boxes;
  for (std::size_t knot = 0; knot < knots.size(); ++knot) {
    const std::size_t axes = knots[knot].size();
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const std::string suffix =
          '.' + std::to_string(knot) + (axes > 1 ? '.' + std::to_string(axis) : "");
      boxes.push_back(number_box(field, field.info->may_vary ? ".along" + suffix : suffix,
                                 [=](FieldValue& value) { return number_in(value, knot, axis); }));
    }
    if (axes > 1 || boxes.size() == boxes_in_a_row || knot + 1 == knots.size()) {
      QBoxLayout* row = side_by_side(boxes);
      row->addStretch(axes > 1 ? 0 : static_cast<int>(boxes_in_a_row - boxes.size()));
      column->addLayout(row);
      boxes.clear();
    }
  }
  column->addLayout(knot_buttons(field, knots.size()));
  return column;
}

QBoxLayout* FieldEditors::knot_buttons(const Field& field, std::size_t count) {
  const auto resizer = [this, &field](bool grow) {
    return [this, grow, path = field.path, points = holds_points(field)] {
      fields_.change(path, [&](FieldValue& value) {
        with_knots(value, [&](std::vector<Numbers>& knots) {
          if (grow || knots.size() > 1) {
            resize(knots, grow ? knots.size() + 1 : knots.size() - 1, points);
          }
        });
      });
    };
  };
  QToolButton* fewer =
      sign_button("−", qt_text(field.path + ".fewer"), "One fewer", resizer(false));
  QToolButton* more = sign_button("+", qt_text(field.path + ".more"), "One more", resizer(true));
  fewer->setEnabled(count > 1);
  more->setEnabled(count < most_entries_shown);
  return side_by_side({plain_label(caption_of(field, count), true), fewer, more});
}

void FieldEditors::add_name_rows(QBoxLayout& column, const Field& field, const std::string& suffix,
                                 std::size_t count, const Reach<Names>& reach) {
  const auto change_names = [this, reach, path = field.path](const auto& change) {
    fields_.change(path, [&](FieldValue& value) {
      if (Names* names = reach(value)) {
        change(*names);
      }
      if (auto* lists = std::get_if<std::vector<Names>>(&value)) {
        std::erase(*lists, Names{});
      }
    });
  };
  for (std::size_t i = 0; i < count; ++i) {
    const std::string place = suffix + '.' + std::to_string(i);
    QWidget* name = picker(field, place, [reach, i](FieldValue& value) {
      Names* names = reach(value);
      return names != nullptr && i < names->size() ? &(*names)[i] : nullptr;
    });
    const auto remove = [change_names, i] {
      change_names([&](Names& names) {
        if (i < names.size()) {
          names.erase(names.begin() + static_cast<std::ptrdiff_t>(i));
        }
      });
    };
    column.addLayout(side_by_side(
        {name, sign_button("×", qt_text(field.path + place + ".remove"), "Remove", remove)}));
  }
  QComboBox* adder = name_box(field, suffix + ".add");
  adder->lineEdit()->setPlaceholderText(count == 0 && !suffix.empty() ? "add a list…" : "add…");
  QObject::connect(adder, &QComboBox::activated, adder, [adder, change_names](int index) {
    const std::string name = adder->itemText(index).toStdString();
    change_names([&](Names& names) {
      if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
      }
    });
    adder->setCurrentIndex(-1);
  });
  keep_showing([adder] {
    if (!adder->lineEdit()->isModified()) {
      adder->setCurrentIndex(-1);  // A new list of offers chooses its first.
    }
  });
  column.addWidget(adder);
}

QBoxLayout* FieldEditors::names_editor(const Field& field) {
  QBoxLayout* column = new_column();
  const auto* names = std::get_if<Names>(&field.value);
  if (field.info->optional) {
    auto* all = new QCheckBox("All");
    all->setObjectName(qt_text(field.path));
    all->setChecked(names == nullptr);
    QObject::connect(all, &QCheckBox::clicked, all, [this, path = field.path](bool checked) {
      fields_.set(path, checked ? FieldValue() : Names{});
    });
    column->addWidget(all);
  }
  if (names != nullptr) {
    add_name_rows(*column, field, "", names->size(),
                  [](FieldValue& value) { return std::get_if<Names>(&value); });
  }
  return column;
}

// One list more than the value has is shown, and comes to be when it is given a name.
QBoxLayout* FieldEditors::name_lists_editor(const Field& field) {
  QBoxLayout* column = new_column();
  const auto& lists = std::get<std::vector<Names>>(field.value);
  for (std::size_t i = 0; i <= lists.size(); ++i) {
    column->addSpacing(i > 0 ? 6 : 0);
    add_name_rows(*column, field, '.' + std::to_string(i), i < lists.size() ? lists[i].size() : 0,
                  [i](FieldValue& value) {
                    auto& all = std::get<std::vector<Names>>(value);
                    all.resize(std::max(all.size(), i + 1));
                    return &all[i];
                  });
  }
  return column;
}

}  // namespace flounce::editor
