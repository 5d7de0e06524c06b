#include "window/known_files.hpp"

#include <QDir>
#include <QMenu>
#include <QSettings>

#include "cli_support/samples.hpp"
#include "window/dialogs.hpp"
#include "window/file_keeper.hpp"

namespace flounce::editor {

void remember(const std::filesystem::path& input) {
  constexpr qsizetype most_recent = 10;
  QSettings settings("flounce", "editor");
  QStringList recent = settings.value("recent").toStringList();
  recent.removeAll(text_of(input));
  recent.prepend(text_of(input));
  settings.setValue("recent", recent.mid(0, most_recent));
}

void fill_recent(QMenu& menu, FileKeeper& files) {
  menu.clear();
  for (const QString& file : QSettings("flounce", "editor").value("recent").toStringList()) {
    menu.addAction(menu_text(file), &files, [&files, file] { files.open(path_of(file)); });
  }
  if (menu.isEmpty()) {
    menu.addAction("Nothing yet")->setEnabled(false);
  }
}

void fill_samples(QMenu& menu, FileKeeper& files) {
  const std::filesystem::path samples = cli::samples_folder();
  const QFileInfoList folders =
      samples.empty() ? QFileInfoList()
                      : QDir(text_of(samples)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
  for (const QFileInfo& folder : folders) {
    for (const QFileInfo& scene : QDir(folder.filePath()).entryInfoList({"*.scene.json"})) {
      menu.addAction(menu_text(scene.baseName()), &files,
                     [&files, file = scene.canonicalFilePath()] { files.open(path_of(file)); });
    }
  }
  menu.setEnabled(!menu.isEmpty());
}

}  // namespace flounce::editor
