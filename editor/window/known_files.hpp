#pragma once

#include <filesystem>

class QMenu;

// The files that can be opened without looking for them: recent ones, and the samples.
namespace flounce::editor {

class FileKeeper;

/// Puts it first among the recent files.
void remember(const std::filesystem::path& input);

void fill_recent(QMenu& menu, FileKeeper& files);
void fill_samples(QMenu& menu, FileKeeper& files);

}  // namespace flounce::editor
