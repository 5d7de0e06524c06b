#include "window/known_files.hpp"

#include <QFileInfo>
#include <QMenu>
#include <QSettings>
#include <array>

#include "cli_support/samples.hpp"
#include "window/dialogs.hpp"
#include "window/file_keeper.hpp"

namespace flounce::editor {
namespace {

/// Each scene's place in the samples, less `.scene.json`; its title; and what it shows.
constexpr std::array<std::array<const char*, 3>, 12> sample_scenes{{
    {"belle/belle", "Belle", "One long dress, on strands and as cloth"},
    {"belle/outfits", "Outfits", "Twin tails and a scarf, each with a rig of its own"},
    {"mascot/mascot", "Mascot", "Ears, tail, cape and soft cheeks on one figure"},
    {"skirt/skirt", "Skirt", "Linked strands that ride up over a kick"},
    {"plush/plush", "Plush", "Tissue that dents and swells under a poke"},
    {"goatee/goatee", "Goatee", "A beard that wags on three bodies"},
    {"pendulum/pendulum", "Pendulum", "The smallest rig: two bodies and a joint"},
    {"balloon/balloon", "Balloon", "Lift on a string, towed through the air"},
    {"banner/banner", "Banner", "Cloth behind a plane that flies a path"},
    {"drape/drape", "Drape", "A sheet that falls over a ball"},
    {"fold/fold", "Fold", "Cloth that piles up on itself"},
    {"underwater/underwater", "Underwater", "The mascot in waves and marine snow"},
}};

void keep_recent(const QStringList& recent) {
  QSettings("flounce", "editor").setValue("recent", recent);
}

}  // namespace

void remember(const std::filesystem::path& input) {
  constexpr qsizetype most_recent = 10;
  QStringList recent = recent_files();
  recent.removeAll(text_of(input));
  recent.prepend(text_of(input));
  keep_recent(recent.mid(0, most_recent));
}

QStringList recent_files() { return QSettings("flounce", "editor").value("recent").toStringList(); }

void open_recent(const QString& file, FileKeeper& files, QWidget* window) {
  const QFileInfo info(file);
  if (info.exists()) {
    files.open(path_of(file));
  } else if (ask(window, info.fileName() + " is no longer in " + info.path() + '.',
                 "It has been moved or deleted, or its drive is not connected.",
                 {"Remove from the list"})) {
    QStringList recent = recent_files();
    recent.removeAll(file);
    keep_recent(recent);
  }
}

std::vector<Sample> samples() {
  const std::filesystem::path folder = cli::samples_folder();
  std::vector<Sample> found;
  for (const auto& [place, title, shows] : sample_scenes) {
    const QString stem = text_of(folder / place);
    if (const QFileInfo scene(stem + ".scene.json"); !folder.empty() && scene.exists()) {
      found.push_back({title, shows, scene.canonicalFilePath(), stem + ".jpg"});
    }
  }
  return found;
}

void fill_recent(QMenu& menu, FileKeeper& files) {
  menu.clear();
  for (const QString& file : recent_files()) {
    menu.addAction(menu_text(file) + (QFileInfo::exists(file) ? "" : " (not found)"), &files,
                   [&menu, &files, file] { open_recent(file, files, menu.parentWidget()); });
  }
  if (menu.isEmpty()) {
    menu.addAction("Nothing yet")->setEnabled(false);
  }
}

void fill_samples(QMenu& menu, FileKeeper& files) {
  for (const Sample& sample : samples()) {
    menu.addAction(sample.title, &files, [&files, sample] { files.open(path_of(sample.scene)); })
        ->setStatusTip(sample.shows);
  }
  menu.setEnabled(!menu.isEmpty());
}

}  // namespace flounce::editor
