#include "panels/field_editors.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QFileDialog>
#include <QLineEdit>
#include <QToolButton>

#include "document/paths.hpp"
#include "panels/look.hpp"
#include "panels/number_box.hpp"

namespace flounce::editor {
namespace {

QString text_in(const FieldValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? qt_text(*text) : QString();
}

void present_text(QLineEdit& line, const QString& text, bool mixed) {
  if (const QString shown = mixed ? QString() : text; !line.isModified() && line.text() != shown) {
    line.setText(shown);
    line.setCursorPosition(0);
  }
}

void when_typed(QLineEdit* line, const std::function<void(const std::string&)>& send) {
  QObject::connect(line, &QLineEdit::editingFinished, line, [=] {
    if (line->isModified()) {
      line->setModified(false);
      send(line->text().toStdString());
    }
  });
}

}  // namespace

QBoxLayout* side_by_side(const std::vector<QWidget*>& widgets) {
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  for (QWidget* widget : widgets) {
    row->addWidget(widget, 1);
  }
  return row;
}

void FieldEditors::keep_showing(std::function<void()> presenter) {
  presenter();
  presenters_.push_back(std::move(presenter));
}

void FieldEditors::present() const {
  for (const std::function<void()>& presenter : presenters_) {
    presenter();
  }
}

QBoxLayout* FieldEditors::editor_of(const Field& field) {
  const FieldInfo& info = *field.info;
  if (varies_along(info, field.value) || info.kind == FieldKind::numbers ||
      std::holds_alternative<std::vector<Numbers>>(field.value)) {
    return knots_editor(field);
  }
  switch (info.kind) {
    case FieldKind::boolean:
      return side_by_side({check_box_of(field)});
    case FieldKind::text:
      return text_editor(field);
    case FieldKind::choice:
      return side_by_side({choice_box(field)});
    case FieldKind::names:
      return names_editor(field);
    case FieldKind::name_lists:
      return name_lists_editor(field);
    default:
      return info.range.min == 0.0 && info.range.max == 1.0 ? slider_of(field, 0.0, 1.0)
                                                            : components_editor(field);
  }
}

QWidget* FieldEditors::number_box(const Field& field, const std::string& suffix,
                                  const Reach<double>& reach,
                                  std::optional<std::size_t> component) {
  const auto set = [this, reach, component, path = field.path](double number) {
    fields_.change(path, [&](FieldValue& value) {
      if (std::holds_alternative<std::monostate>(value) && component) {
        value = Numbers(3);
      }
      if (std::holds_alternative<std::monostate>(value)) {
        value = number;
      } else if (double* place = reach(value)) {
        *place = number;
      }
    });
  };
  auto* box = new NumberBox(*field.info, {set, [this](bool begun) { fields_.dragging(begun); }});
  box->setObjectName(qt_text(field.path + suffix));
  keep_showing([this, box, reach, component, path = field.path] {
    FieldValue value = fields_.value(path);
    const double* number = reach(value);
    box->present(number != nullptr ? std::optional(*number) : std::nullopt,
                 fields_.mixed(path, component));
  });
  return box;
}

QBoxLayout* FieldEditors::components_editor(const Field& field) {
  const auto* numbers = std::get_if<Numbers>(&field.value);
  if (numbers == nullptr && field.info->kind != FieldKind::vector) {
    return side_by_side(
        {number_box(field, "", [](FieldValue& value) { return std::get_if<double>(&value); })});
  }
  std::vector<QWidget*> boxes;
  const std::size_t count = numbers != nullptr ? numbers->size() : 3;  // Else it is not set.
  boxes.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto reach = [i](FieldValue& value) {
      auto* all = std::get_if<Numbers>(&value);
      return all != nullptr && i < all->size() ? &(*all)[i] : nullptr;
    };
    boxes.push_back(number_box(field, '.' + std::to_string(i), reach, i));
  }
  return side_by_side(boxes);
}

QBoxLayout* FieldEditors::slider_of(const Field& field, double least, double most) {
  const std::string& path = field.path;
  auto* slider = new NumberSlider(least, most,
                                  {[this, path](double number) { fields_.set(path, number); },
                                   [this](bool begun) { fields_.dragging(begun); }});
  slider->setObjectName(qt_text(path + ".slider"));
  keep_showing([this, slider, path] {
    for (const double number : numbers_in(fields_.value(path))) {
      slider->present(number);
    }
  });
  QBoxLayout* row = components_editor(field);
  row->insertWidget(0, slider, 2);
  return row;
}

QWidget* FieldEditors::check_box_of(const Field& field) {
  auto* box = new QCheckBox;
  box->setObjectName(qt_text(field.path));
  QObject::connect(box, &QCheckBox::clicked, box,
                   [this, path = field.path](bool checked) { fields_.set(path, checked); });
  keep_showing([this, box, path = field.path] {
    const bool checked = fields_.value(path) == FieldValue(true);
    const bool undecided = fields_.mixed(path) || fields_.value(path) == FieldValue();
    box->setCheckState(undecided ? Qt::PartiallyChecked : checked ? Qt::Checked : Qt::Unchecked);
    box->setTristate(undecided);
  });
  return box;
}

QWidget* FieldEditors::choice_box(const Field& field) {
  QComboBox* box = combo_box(field.path);
  if (field.info->optional) {
    box->addItem("auto");
  }
  for (const std::string& choice : field.info->choices) {
    box->addItem(qt_text(choice), qt_text(choice));
  }
  QObject::connect(box, &QComboBox::currentIndexChanged, box, [this, box, path = field.path] {
    const QVariant choice = box->currentData();
    fields_.set(path,
                choice.isValid() ? FieldValue(choice.toString().toStdString()) : FieldValue());
  });
  keep_showing([this, box, path = field.path] {
    const QSignalBlocker quiet(box);
    box->setCurrentIndex(
        fields_.mixed(path) ? -1 : std::max(0, box->findText(text_in(fields_.value(path)))));
  });
  return box;
}

QAbstractItemModel& FieldEditors::offers_for(const FieldInfo& info) {
  const auto [entry, is_new] = offers_.try_emplace(&info);
  QStringListModel& offers = entry->second;
  const auto offer = [this, &offers, &info] {
    QStringList names;
    for (const std::string& name : fields_.candidates(info)) {
      names.push_back(qt_text(name));
    }
    if (offers.stringList() != names) {
      offers.setStringList(names);
    }
  };
  if (is_new && info.referent == Referent::bone) {
    offer();  // No edit changes the bones.
  } else if (is_new) {
    keep_showing(offer);
  }
  return offers;
}

QComboBox* FieldEditors::name_box(const Field& field, const std::string& suffix) {
  QComboBox* box = combo_box(field.path + suffix);
  box->setEditable(true);
  box->setInsertPolicy(QComboBox::NoInsert);
  box->completer()->setFilterMode(Qt::MatchContains);
  box->completer()->setCompletionMode(QCompleter::PopupCompletion);
  box->setModel(&offers_for(*field.info));
  box->setCurrentIndex(-1);
  return box;
}

QWidget* FieldEditors::picker(const Field& field, const std::string& suffix,
                              const Reach<std::string>& reach) {
  QComboBox* box = name_box(field, suffix);
  const auto send = [this, reach, path = field.path](const std::string& name) {
    fields_.change(path, [&](FieldValue& value) {
      if (std::string* place = reach(value)) {
        *place = name;
      }
    });
  };
  when_typed(box->lineEdit(), send);
  QObject::connect(box, &QComboBox::activated, box, [box, send](int index) {
    box->lineEdit()->setModified(false);
    send(box->itemText(index).toStdString());
  });
  keep_showing([this, box, reach, path = field.path, unset = qt_text(field.info->when_unset)] {
    FieldValue value = fields_.value(path);
    const std::string* name = reach(value);
    const QString text = name != nullptr ? qt_text(*name) : QString();
    if (!box->lineEdit()->isModified()) {
      box->setCurrentIndex(box->findText(text));
    }
    present_text(*box->lineEdit(), text, fields_.mixed(path));
    box->lineEdit()->setPlaceholderText(fields_.mixed(path) ? "mixed" : unset);
  });
  return box;
}

QBoxLayout* FieldEditors::text_editor(const Field& field) {
  const Referent referent = field.info->referent;
  if (referent != Referent::nothing && referent != Referent::file) {
    return side_by_side(
        {picker(field, "", [](FieldValue& value) { return std::get_if<std::string>(&value); })});
  }
  const std::string& path = field.path;
  auto* line = new QLineEdit;
  line->setObjectName(qt_text(path));
  line->setFixedHeight(line->fontMetrics().height() + 7);
  line->setEnabled(path != "name" || fields_.items().size() == 1);
  when_typed(line, [this, path](const std::string& text) { fields_.set(path, text); });
  keep_showing([this, line, path, unset = qt_text(field.info->when_unset)] {
    present_text(*line, text_in(fields_.value(path)), fields_.mixed(path));
    line->setPlaceholderText(fields_.mixed(path) ? "mixed" : unset);
  });
  QBoxLayout* row = side_by_side({line});
  if (referent == Referent::file) {
    row->addWidget(sign_button("…", qt_text(path + ".browse"), "Choose a file", [this, line, path] {
      auto* dialog = new QFileDialog(line, "Choose a hull", {}, "OBJ files (*.obj)");
      dialog->setAttribute(Qt::WA_DeleteOnClose);
      dialog->setFileMode(QFileDialog::ExistingFile);
      QObject::connect(dialog, &QFileDialog::fileSelected, line, [this, path](const QString& file) {
        fields_.set(path, path_from(fields_.workspace().document().file(), file.toStdU16String()));
      });
      dialog->open();
    }));
  }
  return row;
}

}  // namespace flounce::editor
