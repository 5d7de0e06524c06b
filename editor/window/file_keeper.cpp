#include "window/file_keeper.hpp"

#include <QApplication>
#include <QFile>
#include <QStandardPaths>

#include "document/paths.hpp"
#include "flounce/limits.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/known_files.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

constexpr int copy_delay = 1000;   // From an edit to its copy; ms.
constexpr int follow_delay = 150;  // A text editor may save in several moves; ms.

QByteArray bytes_of(const fs::path& path) {
  QFile file(text_of(path));
  return !path.empty() && file.open(QIODevice::ReadOnly)
             ? file.read(std::min<qint64>(file.size(), limits::json_bytes))
             : QByteArray();
}

QString title_of(const Document& document, FileKind kind = FileKind::rig) {
  const fs::path& file = document.file(kind);
  return text_of((file.empty() ? document.model_file() : file).filename());
}

/// Whatever plays the old model with the old rig would break, were that saved over.
bool needs_a_name(const Document& document, FileKind kind) {
  return document.file(kind).empty() || (kind == FileKind::rig && document.has_new_model());
}

QString word_for(FileKind kind) { return kind == FileKind::rig ? "rig" : "scene"; }

}  // namespace

FileKeeper::FileKeeper(Workspace& workspace, QWidget* window)
    : workspace_(workspace),
      window_(window),
      recovery_(path_of(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) /
                "flounce" / "unsaved") {
  copy_timer_.setSingleShot(true);
  follow_timer_.setSingleShot(true);
  connect(&copy_timer_, &QTimer::timeout, this, &FileKeeper::keep_copy);
  connect(&follow_timer_, &QTimer::timeout, this, &FileKeeper::follow_file);
  connect(&workspace, &Workspace::work_changed, this, [this] {
    if (!copy_timer_.isActive()) {
      copy_timer_.start(copy_delay);
    }
  });
  for (const auto changed :
       {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
    connect(&watcher_, changed, this, [this] { follow_timer_.start(follow_delay); });
  }
}

bool FileKeeper::open(const fs::path& input, const InputOptions& options) {
  if (!offer_to_save()) {
    return false;
  }
  const Diagnostics found = workspace_.open(input, options);
  if (found.has_errors()) {
    keep_copy();  // What was open stays so.
    show_failure(window_, "Could not open " + text_of(input.filename()) + '.', found);
    return false;
  }
  track_open_files();
  return true;
}

void FileKeeper::track_open_files() {
  if (workspace_.is_open()) {
    remember(workspace_.session().input());
    watch();
    known_scene_bytes_ = bytes_of(workspace_.document().file(FileKind::scene));
    offer_recovery();
  }
}

bool FileKeeper::save() {
  const Document& document = workspace_.document();
  const bool scene_alone = document.modified(FileKind::scene) && !document.modified(FileKind::rig);
  return (scene_alone || save_one(FileKind::rig)) &&
         (!document.modified(FileKind::scene) || save_one(FileKind::scene));
}

bool FileKeeper::save_one(FileKind kind) {
  const Document& document = workspace_.document();
  return needs_a_name(document, kind) ? save_as(kind)
                                      : save_to(fs::path(document.file(kind)), kind);
}

bool FileKeeper::save_as(FileKind kind) {
  const Document& document = workspace_.document();
  fs::path suggestion = document.file(kind);
  if (needs_a_name(document, kind)) {
    suggestion = kind == FileKind::rig
                     ? usual_rig_file(document.model_file())
                     : fs::path(document.model_file()).replace_extension(".scene.json");
  }
  const fs::path file =
      ask_to_write(window_, "Save the " + word_for(kind), suggestion, word_for(kind) + ".json");
  return !file.empty() && save_to(file, kind);
}

QString FileKeeper::loss_by_saving(FileKind kind) const {
  const Document& document = workspace_.document();
  if (kind == FileKind::rig && workspace_.session().file_has_errors()) {
    return "Parts of it could not be read, and would be lost. The problems panel lists them.";
  }
  if (kind == FileKind::scene) {
    if (const QByteArray bytes = bytes_of(document.file(kind));
        !bytes.isEmpty() && bytes != known_scene_bytes_) {
      return "Another program has changed it since it was opened, and that would be lost.";
    }
  }
  return document.would_drop_comments(kind) ? "It has comments, which would be lost." : "";
}

bool FileKeeper::save_to(const fs::path& file, FileKind kind) {
  const Document& document = workspace_.document();
  const QString name = text_of(file.filename());
  if (const QString loss = loss_by_saving(kind); file == document.file(kind) && !loss.isEmpty()) {
    const std::optional<int> answer =
        ask(window_, "Save over " + name + '?', loss, {"Save elsewhere", "Save over it"});
    if (answer != 1) {
      return answer == 0 && save_as(kind);
    }
  }
  if (const Diagnostics found = workspace_.session().save(file, kind); found.has_errors()) {
    show_failure(window_, "Could not save " + name + ". Your work is still open.", found);
    return false;
  }
  keeps_copy_ = true;
  keep_copy();  // Of the other file alone, if that is unsaved.
  remember(file);
  if (kind == FileKind::rig) {
    watch();
  } else {
    known_scene_bytes_ = bytes_of(file);
  }
  workspace_.refresh();
  Q_EMIT said("Saved " + name);
  return true;
}

bool FileKeeper::offer_to_save() {
  if (!workspace_.is_open()) {
    return true;
  }
  const Document& document = workspace_.document();
  for (const FileKind kind : {FileKind::rig, FileKind::scene}) {
    if (document.modified(kind)) {
      const std::optional<int> answer =
          ask(window_, "Save the " + word_for(kind) + " of " + title_of(document, kind) + '?',
              "It has changes that are not saved.", {"Save", "Discard"});
      if (!answer || (answer == 0 && !save_one(kind))) {
        return false;
      }
    }
  }
  copy_timer_.stop();
  if (std::exchange(keeps_copy_, false)) {
    recovery_.discard(document);
  }
  return true;
}

void FileKeeper::keep_copy() {
  if (!workspace_.is_open()) {
    return;
  }
  const Document& document = workspace_.document();
  if (document.modified()) {
    keeps_copy_ = true;
    if (const Diagnostics found = recovery_.keep(document); found.has_errors()) {
      Q_EMIT said("No copy of unsaved work could be kept: " +
                  QString::fromStdString(to_string(found[0])));
    }
  } else if (std::exchange(keeps_copy_, false)) {
    recovery_.discard(document);
  }
}

void FileKeeper::offer_recovery() {
  const Document& document = workspace_.document();
  const Work unsaved{recovery_.find(document).value_or(document.rig()),
                     recovery_.find_scene(document).value_or(document.scene())};
  if (unsaved == document.work()) {
    return;
  }
  const std::optional<int> answer =
      ask(window_, "Restore unsaved work on " + title_of(document) + '?',
          "The editor did not close properly last time.", {"Restore", "Discard"});
  if (answer == 0) {
    workspace_.edit_work("Restore unsaved work", [&](Work& work) { work = unsaved; });
    keeps_copy_ = true;
  } else if (answer == 1) {
    recovery_.discard(document);
  }
}

// The folder is watched too, as most text editors save by putting a new file in the old one's
// place.
void FileKeeper::watch() {
  const fs::path& file = workspace_.document().file();
  if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
    watcher_.removePaths(watched);
  }
  if (!file.empty()) {
    watcher_.addPaths({text_of(file), text_of(file.parent_path())});
  }
  known_bytes_ = bytes_of(file);
}

void FileKeeper::follow_file() {
  if (QApplication::activeModalWidget() != nullptr ||
      QApplication::mouseButtons() != Qt::NoButton) {
    follow_timer_.start(follow_delay);  // Not under a question or a drag.
    return;
  }
  const QByteArray before = known_bytes_;
  watch();
  if (known_bytes_ == before || known_bytes_.isEmpty()) {
    return;
  }
  const bool had_edits = workspace_.document().modified(FileKind::rig);
  workspace_.session().reload();
  workspace_.refresh();
  const QString name = title_of(workspace_.document());
  if (workspace_.session().file_has_errors()) {
    Q_EMIT said(name + " has changed, but has errors");
  } else {
    Q_EMIT said("Reloaded " + name + (had_edits ? "; Undo brings back your unsaved edits" : ""));
  }
}

}  // namespace flounce::editor
