#include "panels/problems_panel.hpp"

#include <QBoxLayout>
#include <QListWidget>
#include <QStyle>
#include <QStyledItemDelegate>

#include "document/lookup.hpp"
#include "panels/look.hpp"

namespace flounce::editor {
namespace {

constexpr int path_role = Qt::UserRole;

/// Qt cuts a wrapped line short if its script is taller than the list's own font.
class RoomyRows : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 8);
  }
};

}  // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), list_(new QListWidget) {
  list_->setObjectName("problems");
  list_->setFrameShape(QFrame::NoFrame);
  list_->setWordWrap(true);
  list_->setItemDelegate(new RoomyRows(list_));
  list_->setIconSize({16, 16});
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(list_);

  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
    connect(list_, signal, this, [this](const QListWidgetItem* row) {
      const std::string path = row->data(path_role).toString().toStdString();
      if (const auto item = path.empty() ? std::nullopt : item_at(workspace_.rig(), path)) {
        workspace_.select({*item});
      }
    });
  }
  connect(&workspace, &Workspace::opened, this, &ProblemsPanel::refresh);
  connect(&workspace, &Workspace::work_changed, this, &ProblemsPanel::refresh);
  refresh();
}

void ProblemsPanel::refresh() {
  list_->clear();
  if (!workspace_.is_open()) {
    return;
  }
  const Diagnostics problems = workspace_.problems();
  for (const Severity severity : {Severity::error, Severity::warning}) {
    for (const Diagnostic& problem : problems) {
      if (problem.severity == severity) {
        add_row(problem);
      }
    }
  }
  if (list_->count() == 0) {
    list_->addItem("No problems");
    list_->item(0)->setFlags(Qt::NoItemFlags);
  }
}

void ProblemsPanel::add_row(const Diagnostic& problem) {
  std::string place = problem.path;
  if (const std::optional<Item> item = item_at(workspace_.rig(), problem.path)) {
    const std::size_t dot = place.find('.');
    place = name_of(workspace_.rig(), workspace_.model(), *item) +
            (dot == std::string::npos ? "" : " › " + place.substr(dot + 1));
  }
  auto* row = new QListWidgetItem(
      style()->standardIcon(problem.severity == Severity::error ? QStyle::SP_MessageBoxCritical
                                                                : QStyle::SP_MessageBoxWarning),
      qt_text(place.empty() ? problem.message : place + ": " + problem.message));
  row->setToolTip(plain_tip(qt_text(to_string(problem))));
  row->setData(path_role, qt_text(problem.path));
  list_->addItem(row);
}

}  // namespace flounce::editor
