#include "window/dialogs.hpp"

#include <QFile>
#include <QFileDialog>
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
  fill(box, QMessageBox::Information, headline, detail);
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
  fill(box, QMessageBox::Question, question, detail);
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

std::filesystem::path ask_to_open(QWidget* parent, const std::filesystem::path& folder) {
  return path_of(QFileDialog::getOpenFileName(parent, "Open", text_of(folder),
                                              "Scenes, rigs and models (*.json *.glb *.gltf *.vrm "
                                              "*.fbx *.dae *.pmx *.pmd *.bvh *.x);;All files (*)"));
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
