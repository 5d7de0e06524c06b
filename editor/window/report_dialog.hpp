#pragma once

#include <QDialog>

class QDialogButtonBox;

namespace flounce::editor {

class Workspace;

/// What a long job has found: a headline, a table of lengths, notes, and buttons. All text is
/// plain.
class ReportDialog : public QDialog {
 public:
  ReportDialog(QWidget* window, const QString& title, const QString& headline);

  /// The first column has names, and the first row is the whole.
  void add_table(const QStringList& columns, const QList<QStringList>& rows);
  void add_notes(const QString& heading, const QStringList& notes);
  /// Shows it, and gives true for the first answer.
  [[nodiscard]] bool ask(const QString& yes, const QString& no);

  /// For one more, at the left.
  [[nodiscard]] QDialogButtonBox& buttons() { return *buttons_; }

 private:
  QDialogButtonBox* buttons_;
};

/// Whether the open rig has no errors, and its avatar no outfits. If not, it tells the user.
[[nodiscard]] bool check_rig_stands_alone(QWidget* window, const Workspace& workspace,
                                          const QString& refusal);

/// In whole millimetres, or tenths below ten.
[[nodiscard]] QString millimetres(double metres);

}  // namespace flounce::editor
