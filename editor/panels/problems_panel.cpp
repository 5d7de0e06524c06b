#include "panels/problems_panel.hpp"

#include <QBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <algorithm>
#include <map>

#include "document/lookup.hpp"
#include "panels/icons.hpp"
#include "panels/look.hpp"
#include "session/session.hpp"

namespace flounce::editor {
namespace {

constexpr int path_role = Qt::UserRole;
constexpr int pattern_role = Qt::UserRole + 1;  // Of a group's own row.
constexpr int indent_role = Qt::UserRole + 2;
constexpr std::size_t fewest_in_a_group = 3;

class ProblemRows : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  // Qt cuts a wrapped line short if its script is taller than the list's own font.
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 8);
  }

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->decorationSize.rwidth() += index.data(indent_role).toInt();
  }
};

/// What is left of a problem without its names, its numbers and any advice after a semicolon.
std::string pattern_of(const Diagnostic& problem) {
  static const QRegularExpression particulars(R"("(\\.|[^"\\])*"|-?\d[\d.,e+]*|;.*)");
  return (problem.severity == Severity::error ? "error: " : "warning: ") +
         qt_text(problem.message).remove(particulars).toStdString();
}

QIcon icon_for(Severity severity) {
  return severity == Severity::error ? icon("error", 0xF27272) : icon("warning", 0xE8B84A);
}

/// The name of an outfit's file, if that is where a problem lies. Its path is then not the rig's.
std::string outfit_file_of(const Diagnostic& problem, const Avatar& avatar) {
  const std::filesystem::path file = problem.file;
  const bool is_outfit = std::ranges::any_of(avatar.outfits, [&](const Outfit& outfit) {
    return file == outfit.source.file() || file == outfit.model_path || file == outfit.name;
  });
  return is_outfit ? file.filename().string() : "";
}

}  // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace) : workspace_(workspace), list_(new QListWidget) {
  list_->setObjectName("problems");
  list_->setFrameShape(QFrame::NoFrame);
  list_->setWordWrap(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setItemDelegate(new ProblemRows(list_));
  list_->setIconSize({16, 16});
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(list_);

  connect(list_, &QListWidget::itemClicked, this, &ProblemsPanel::press);
  new QShortcut(Qt::Key_Return, list_, [this] { press(list_->currentItem()); }, Qt::WidgetShortcut);
  connect(&workspace, &Workspace::opened, this, [this] { unfolded_.clear(); });
  connect(&workspace, &Workspace::work_changed, this, &ProblemsPanel::refresh);
  refresh();
}

void ProblemsPanel::press(const QListWidgetItem* row) {
  if (row == nullptr) {
    return;
  }
  if (const std::string pattern = row->data(pattern_role).toString().toStdString();
      !pattern.empty()) {
    if (unfolded_.erase(pattern) == 0) {
      unfolded_.insert(pattern);
    }
    const int place = list_->row(row);
    refresh();
    list_->setCurrentRow(place, QItemSelectionModel::NoUpdate);
  } else if (const std::optional<Item> item =
                 item_at(workspace_.rig(), row->data(path_role).toString().toStdString())) {
    workspace_.select({*item});
  }
}

void ProblemsPanel::refresh() {
  const int scrolled = list_->verticalScrollBar()->value();
  list_->clear();
  if (!workspace_.is_open()) {
    return;
  }
  Diagnostics problems = workspace_.problems();
  std::ranges::stable_sort(problems, std::greater(), &Diagnostic::severity);
  std::vector<std::string> patterns;  // In the order that they are met.
  std::map<std::string, std::vector<const Diagnostic*>> alike;
  for (const Diagnostic& problem : problems) {
    const auto [group, is_new] = alike.try_emplace(pattern_of(problem));
    group->second.push_back(&problem);
    if (is_new) {
      patterns.push_back(group->first);
    }
  }
  for (const std::string& pattern : patterns) {
    add_group(pattern, alike[pattern]);
  }
  if (list_->count() == 0) {
    list_->addItem("No problems");
    list_->item(0)->setFlags(Qt::NoItemFlags);
  }
  list_->doItemsLayout();
  list_->verticalScrollBar()->setValue(scrolled);
}

void ProblemsPanel::add_group(const std::string& pattern,
                              const std::vector<const Diagnostic*>& alike) {
  const bool folds = alike.size() >= fewest_in_a_group;
  if (folds) {
    const Diagnostic& first = *alike.front();
    const bool open = unfolded_.contains(pattern);
    auto* row = new QListWidgetItem(
        icon_for(first.severity),
        QString("%1 %2 %3 like this: %4")
            .arg(open ? "▾" : "▸", QString::number(alike.size()),
                 first.severity == Severity::error ? "errors" : "warnings", qt_text(first.message)),
        list_);
    row->setData(pattern_role, qt_text(pattern));
    row->setToolTip(open ? "Click to fold them" : "Click to list each");
    if (!open) {
      return;
    }
  }
  for (const Diagnostic* problem : alike) {
    add_row(*problem)->setData(indent_role, folds ? 20 : 0);
  }
}

QListWidgetItem* ProblemsPanel::add_row(const Diagnostic& problem) {
  std::string place = problem.path;
  const std::string outfit = outfit_file_of(problem, workspace_.session().avatar());
  if (!outfit.empty()) {
    place = outfit + (place.empty() ? "" : " › " + place);
  } else if (const std::optional<Item> item = item_at(workspace_.rig(), problem.path)) {
    const std::size_t dot = place.find('.');
    const std::string name = name_of(workspace_.rig(), workspace_.model(), *item);
    place = name + (dot == std::string::npos ? "" : " › " + place.substr(dot + 1));
    if (problem.message.starts_with('"' + name + '"')) {
      place.clear();
    }
  }
  auto* row = new QListWidgetItem(
      icon_for(problem.severity),
      qt_text(place.empty() ? problem.message : place + ": " + problem.message), list_);
  row->setToolTip(plain_tip(qt_text(to_string(problem))));
  row->setData(path_role, outfit.empty() ? qt_text(problem.path) : QString());
  return row;
}

}  // namespace flounce::editor
