#pragma once

#include <QString>
#include <QStringList>
#include <filesystem>
#include <optional>

#include "flounce/diagnostics.hpp"

class QDialog;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QWidget;

// Every text here is shown plain, since it may hold a user's names.
namespace flounce::editor {

[[nodiscard]] QString text_of(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_of(const QString& text);

/// For a menu, where `&` would mark a shortcut.
[[nodiscard]] QString menu_text(QString text);

void show_news(QWidget* parent, const QString& headline, const QString& detail);
void show_failure(QWidget* parent, const QString& what, const Diagnostics& causes);

/// Gives the index of the answer chosen, or nothing for Cancel. The first is the default.
[[nodiscard]] std::optional<int> ask(QWidget* parent, const QString& question,
                                     const QString& detail, const QStringList& answers);

/// A row for a second folder, whose files an export may copy.
QLineEdit* add_allowed_folder(QFormLayout& form);
[[nodiscard]] std::vector<std::filesystem::path> folders_in(const QLineEdit& row);
/// Gives the OK button.
QPushButton* add_ok_and_cancel(QDialog& dialog, QFormLayout& form);

/// These give an empty path for Cancel.
[[nodiscard]] std::filesystem::path ask_to_open(QWidget* parent,
                                                const std::filesystem::path& folder);
[[nodiscard]] std::filesystem::path ask_for_motion(QWidget* parent,
                                                   const std::filesystem::path& folder);
[[nodiscard]] std::filesystem::path ask_to_write(QWidget* parent, const QString& title,
                                                 const std::filesystem::path& suggestion,
                                                 const QString& suffix);

}  // namespace flounce::editor
