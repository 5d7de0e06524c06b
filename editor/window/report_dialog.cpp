#include "window/report_dialog.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

#include "panels/look.hpp"

namespace flounce::editor {

QString millimetres(double metres) {
  return QString::number(metres * 1e3, 'f', metres < 0.01 && metres >= 5e-5 ? 1 : 0);
}

ReportDialog::ReportDialog(QWidget* window, const QString& title, const QString& headline)
    : QDialog(window), buttons_(new QDialogButtonBox(this)) {
  setWindowTitle(title);
  setMinimumWidth(560);
  QLabel* label = plain_label(headline);
  label->setObjectName("headline");
  label->setWordWrap(true);
  embolden(*label);
  (new QVBoxLayout(this))->addWidget(label);
  layout()->setSpacing(10);
}

void ReportDialog::add_table(const QStringList& columns, const QList<QStringList>& rows) {
  constexpr int most_shown = 8;
  auto* table = new QTreeWidget;
  table->setObjectName("table");
  table->setHeaderLabels(columns);
  table->setRootIsDecorated(false);
  table->setAlternatingRowColors(true);
  table->setSelectionMode(QAbstractItemView::NoSelection);
  table->setFocusPolicy(Qt::TabFocus);
  for (const QStringList& cells : rows) {
    auto* row = new QTreeWidgetItem(table, cells);
    for (int column = 1; column < columns.size(); ++column) {
      row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
  }
  QHeaderView& header = *table->header();
  header.setStretchLastSection(false);
  header.setSectionResizeMode(QHeaderView::ResizeToContents);
  header.setSectionResizeMode(0, QHeaderView::Stretch);
  table->setFixedHeight(header.sizeHint().height() + 6 +
                        table->sizeHintForRow(0) *
                            std::min(table->topLevelItemCount(), most_shown));
  layout()->addWidget(table);
}

void ReportDialog::add_notes(const QString& heading, const QStringList& notes) {
  if (notes.empty()) {
    return;
  }
  auto* list = new QPlainTextEdit("• " + notes.join("\n• "));
  list->setObjectName("notes");
  list->setReadOnly(true);
  list->setMaximumHeight(fontMetrics().lineSpacing() *
                         std::min(2 * static_cast<int>(notes.size()) + 1, 12));
  layout()->addWidget(plain_label(heading, true));
  layout()->addWidget(list);
}

std::optional<bool> ReportDialog::ask(const QString& yes, const QString& no) {
  buttons_->addButton(yes, QDialogButtonBox::AcceptRole)->setDefault(true);
  buttons_->addButton(no, QDialogButtonBox::RejectRole);
  connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
  constexpr int declined = Accepted + 1;  // Escape gives Rejected.
  connect(buttons_, &QDialogButtonBox::rejected, this, [this] { done(declined); });
  layout()->addWidget(buttons_);
  const int code = exec();
  return code == Rejected ? std::nullopt : std::optional(code == Accepted);
}

}  // namespace flounce::editor
