#pragma once

#include <QStringList>
#include <filesystem>
#include <vector>

class QMenu;
class QWidget;

// The files that can be opened without looking for them: recent ones, and the samples.
namespace flounce::editor {

class FileKeeper;

/// Puts it first among the recent files.
void remember(const std::filesystem::path& input);

[[nodiscard]] QStringList recent_files();

/// A file that is listed keeps its place, so that the list holds still under the arrow keys.
void remember_motion(const QString& file);

[[nodiscard]] QStringList recent_motions();

/// If the file has gone, it offers to forget it.
void open_recent(const QString& file, FileKeeper& files, QWidget* window);

struct Sample {
  QString title;
  QString shows;    ///< In a line.
  QString scene;    ///< Its file.
  QString picture;  ///< Likewise.
};

/// Those that are installed, with the best to start from first.
[[nodiscard]] std::vector<Sample> samples();

void fill_recent(QMenu& menu, FileKeeper& files);
void fill_samples(QMenu& menu, FileKeeper& files);

}  // namespace flounce::editor
