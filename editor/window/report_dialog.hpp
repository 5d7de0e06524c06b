#pragma once

#include <QDialog>
#include <optional>

class QDialogButtonBox;

namespace flounce::editor {

/// What a long job has found: a headline, a table of lengths, notes, and buttons. All text is
/// plain.
class ReportDialog : public QDialog {
 public:
  ReportDialog(QWidget* window, const QString& title, const QString& headline);

  /// The first column has names, and the first row is the whole.
  void add_table(const QStringList& columns, const QList<QStringList>& rows);
  void add_notes(const QString& heading, const QStringList& notes);
  /// Shows it. Gives true for the first answer, and nothing if it is closed with neither.
  [[nodiscard]] std::optional<bool> ask(const QString& yes, const QString& no);

  /// For one more, at the left.
  [[nodiscard]] QDialogButtonBox& buttons() { return *buttons_; }

 private:
  QDialogButtonBox* buttons_;
};

/// In whole millimetres, or tenths below ten.
[[nodiscard]] QString millimetres(double metres);

}  // namespace flounce::editor
