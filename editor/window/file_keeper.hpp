#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "document/recovery.hpp"
#include "workspace/workspace.hpp"

class QWidget;

namespace flounce::editor {

/// Opens and saves, and sees that no work is lost: it asks before dropping any, keeps a copy
/// against a crash, and follows changes that a text editor makes to the rig's file.
class FileKeeper : public QObject {
  Q_OBJECT

 public:
  FileKeeper(Workspace& workspace, QWidget* window);

  /// Each gives false if it failed or the user thought better of it.
  bool open(const std::filesystem::path& input, const InputOptions& options = {});
  /// Likewise, but a motion plays on what is open.
  bool open_or_play(const std::filesystem::path& file);
  bool open_by_dialog();
  bool play_by_dialog();
  /// Saves the scene if it has changed; and the rig, unless only the scene has.
  bool save();
  bool save_as(FileKind kind);
  /// For unsaved work, before it is closed.
  bool offer_to_save();

  /// Takes files that were dropped together: an avatar, a motion, or one of each.
  void take_dropped(const std::vector<std::filesystem::path>& files);

  /// Lists and watches what the workspace has just opened, and offers back any work that a crash
  /// left. `open` does this itself.
  void track_open_files();

 Q_SIGNALS:
  void said(const QString& news);

 private:
  bool save_one(FileKind kind);
  bool save_to(const std::filesystem::path& file, FileKind kind);
  /// What saving over the file would lose, in a sentence; or "".
  [[nodiscard]] QString loss_by_saving(FileKind kind) const;
  void offer_recovery();
  void keep_copy();
  void watch();
  void follow_file();

  Workspace& workspace_;
  QWidget* window_;
  Recovery recovery_;
  bool keeps_copy_ = false;  ///< The copy on disk is this run's, and so may be discarded.
  QTimer copy_timer_;
  QFileSystemWatcher watcher_;
  QTimer follow_timer_;
  QByteArray known_bytes_;  ///< The rig's file as last read or written.
  QByteArray known_scene_bytes_;
};

}  // namespace flounce::editor
