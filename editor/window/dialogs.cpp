#include "window/dialogs.hpp"

#include <QDialogButtonBox>
#include <QFile>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace flounce::editor {
namespace {

void fill(QMessageBox& box, QMessageBox::Icon icon, const QString& headline,
          const QString& detail) {
  box.setWindowTitle("Flounce");
  box.setIcon(icon);
  // Informative text would guess at its format, so all goes in the main text.
  box.setTextFormat(Qt::PlainText);
  box.setText(headline + "\n\n" + detail);
}

}  // namespace

QString text_of(const std::filesystem::path& path) { return QFile::decodeName(path.c_str()); }

std::filesystem::path path_of(const QString& text) { return QFile::encodeName(text).toStdString(); }

QString menu_text(QString text) { return text.replace('&', "&&").replace('\t', ' '); }

void show_news(QWidget* parent, const QString& headline, const QString& detail) {
  QMessageBox box(parent);
  fill(box, QMessageBox::NoIcon, headline, detail);
  box.exec();
}

void show_failure(QWidget* parent, const QString& what, const Diagnostics& causes) {
  constexpr qsizetype most_shown = 8;
  const QString all = QString::fromStdString(to_string(causes)).trimmed();
  QMessageBox box(parent);
  fill(box, QMessageBox::Warning, what, all.section('\n', 0, most_shown - 1));
  if (std::ssize(causes) > most_shown) {
    box.setDetailedText(all);
  }
  box.exec();
}

std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail,
                       const QStringList& answers) {
  QMessageBox box(parent);
  fill(box, QMessageBox::NoIcon, question, detail);
  QList<QAbstractButton*> buttons;
  for (const QString& answer : answers) {
    QPushButton* button = box.addButton(
        answer, buttons.empty() ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole);
    if (buttons.empty()) {
      box.setDefaultButton(button);
    }
    buttons.push_back(button);
  }
  box.addButton(QMessageBox::Cancel);
  box.exec();
  const auto chosen = static_cast<int>(buttons.indexOf(box.clickedButton()));
  return chosen < 0 ? std::nullopt : std::optional(chosen);
}

QLineEdit* add_allowed_folder(QFormLayout& form) {
  auto* folder = new QLineEdit;
  folder->setObjectName("allowed_folder");
  folder->setPlaceholderText("Only the model's own");
  folder->setToolTip("Files under this folder may be copied into the export too.");
  form.addRow("Allow &folder", folder);
  return folder;
}

std::vector<std::filesystem::path> folders_in(const QLineEdit& row) {
  return row.text().isEmpty() ? std::vector<std::filesystem::path>()
                              : std::vector{path_of(row.text())};
}

QPushButton* add_ok_and_cancel(QDialog& dialog, QFormLayout& form) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  form.addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return buttons->button(QDialogButtonBox::Ok);
}

std::filesystem::path ask_to_open(QWidget* parent, const std::filesystem::path& folder) {
  return path_of(QFileDialog::getOpenFileName(
      parent, "Open", text_of(folder),
      "Scenes, rigs, models and motions (*.json *.glb *.gltf *.vrm *.fbx *.dae *.pmx *.pmd *.x "
      "*.bvh *.vmd *.vrma);;All files (*)"));
}

std::filesystem::path ask_for_motion(QWidget* parent, const std::filesystem::path& folder) {
  return path_of(QFileDialog::getOpenFileName(
      parent, "Open a motion", text_of(folder),
      "Motions (*.bvh *.vmd *.vrma *.fbx *.glb *.gltf *.dae);;All files (*)"));
}

std::filesystem::path ask_to_write(QWidget* parent, const QString& title,
                                   const std::filesystem::path& suggestion, const QString& suffix) {
  QFileDialog dialog(parent, title, text_of(suggestion.parent_path()), "*." + suffix);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(text_of(suggestion.filename()));
  return dialog.exec() == QDialog::Accepted ? path_of(dialog.selectedFiles().front())
                                            : std::filesystem::path();
}

}  // namespace flounce::editor
