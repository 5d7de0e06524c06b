#include "window/licence_dialog.hpp"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "panels/look.hpp"
#include "window/dialogs.hpp"

namespace flounce::editor {
namespace {

/// One of VRM 1.0's terms, with its values from the strictest, in words and as the file has them.
struct TermChoice {
  const char* label;
  const char* name;
  std::vector<std::pair<const char*, const char*>> values;
};

std::vector<TermChoice> term_choices() {
  return {{"&Worn by",
           "avatarPermission",
           {{"Its author alone", "onlyAuthor"},
            {"Those who are licensed", "onlySeparatelyLicensedPerson"},
            {"Anyone", "everyone"}}},
          {"&Profit",
           "commercialUsage",
           {{"None", "personalNonProfit"},
            {"For people", "personalProfit"},
            {"For people and companies", "corporation"}}},
          {"&Changes",
           "modification",
           {{"Forbidden", "prohibited"},
            {"Allowed", "allowModification"},
            {"Allowed, and may be shared", "allowModificationRedistribution"}}},
          {"&Sharing", "allowRedistribution", {{"Forbidden", "false"}, {"Allowed", "true"}}}};
}

}  // namespace

std::optional<ExportOptions> ask_licence(QWidget* window, const Avatar& avatar) {
  const Licence& own = avatar.model_file->licence;
  QDialog dialog(window);
  dialog.setWindowTitle("Make a VRM");
  dialog.setMinimumWidth(420);
  auto* form = new QFormLayout(&dialog);
  form->addRow(plain_label("The model's own terms still bind you.", true));
  auto* author = new QLineEdit(own.authors.empty() ? "" : qt_text(own.authors.front()));
  author->setPlaceholderText("A VRM must name one");
  auto* title =
      new QLineEdit(own.title.empty() ? text_of(avatar.model_path.stem()) : qt_text(own.title));
  form->addRow("&Author", author);
  form->addRow("&Title", title);
  std::map<std::string, const QComboBox*> terms;
  for (const auto& [label, name, values] : term_choices()) {
    auto* choice = new QComboBox;
    for (const auto& [words, value] : values) {
      choice->addItem(words, value);
    }
    form->addRow(label, choice);
    terms[name] = choice;
  }
  const QLineEdit* folder = add_allowed_folder(*form);
  QPushButton* ok = add_ok_and_cancel(dialog, *form);
  const auto check = [&] { ok->setEnabled(!author->text().trimmed().isEmpty()); };
  QObject::connect(author, &QLineEdit::textChanged, ok, check);
  check();
  if (dialog.exec() != QDialog::Accepted) {
    return std::nullopt;
  }
  ExportOptions options{{title->text().toStdString(), {author->text().trimmed().toStdString()}}};
  for (const auto& [name, choice] : terms) {
    options.licence.terms.push_back({name, choice->currentData().toString().toStdString()});
  }
  options.allowed_folders = folders_in(*folder);
  return options;
}

}  // namespace flounce::editor
