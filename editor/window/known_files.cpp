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

/// Files, the newest first, that are kept from one run to the next.
struct RecentList {
  const char* key;
  qsizetype most;

  [[nodiscard]] QStringList read() const {
    return QSettings("flounce", "editor").value(key).toStringList();
  }

  void write(const QStringList& files) const {
    QSettings("flounce", "editor").setValue(key, files.mid(0, most));
  }

  [[nodiscard]] QStringList without(const QString& file) const {
    QStringList files = read();
    files.removeAll(file);
    return files;
  }

  void put_first(const QString& file) const { write(QStringList(file) + without(file)); }
};

constexpr RecentList opened_files{"recent", 10};
constexpr RecentList played_files{"motions", 12};

}  // namespace

void remember(const std::filesystem::path& input) { opened_files.put_first(text_of(input)); }

QStringList recent_files() { return opened_files.read(); }

void remember_motion(const QString& file) {
  if (!played_files.read().contains(file)) {
    played_files.put_first(file);
  }
}

QStringList recent_motions() { return played_files.read(); }

void open_recent(const QString& file, FileKeeper& files, QWidget* window) {
  const QFileInfo info(file);
  if (info.exists()) {
    files.open(path_of(file));
  } else if (ask(window, info.fileName() + " is no longer in " + info.path() + '.',
                 "It has been moved or deleted, or its drive is not connected.",
                 {"Remove from the list"})) {
    opened_files.write(opened_files.without(file));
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
