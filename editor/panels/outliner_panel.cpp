#include "panels/outliner_panel.hpp"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QToolTip>
#include <QTreeWidget>
#include <algorithm>
#include <ranges>
#include <set>

#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "panels/edit_actions.hpp"
#include "panels/icons.hpp"
#include "panels/look.hpp"
#include "panels/outliner_rows.hpp"

namespace flounce::editor {
namespace {

constexpr int kind_role = Qt::UserRole;
constexpr int index_role = Qt::UserRole + 1;
constexpr int longest_unfolded_list = 30;

QTreeWidgetItem* new_row(Item item, const QString& text = {}) {
  auto* row = new QTreeWidgetItem({text});
  row->setData(0, kind_role, static_cast<int>(item.kind));
  row->setData(0, index_role, item.index);
  return row;
}

/// Nothing for a heading.
std::optional<Item> item_in(const QTreeWidgetItem* row) {
  if (row == nullptr || !row->data(0, kind_role).isValid()) {
    return std::nullopt;
  }
  return Item{static_cast<ItemKind>(row->data(0, kind_role).toInt()),
              row->data(0, index_role).toUInt()};
}

/// Shows the rows that hold `words`, and those above them. True if this one shows.
bool filter_row(QTreeWidgetItem* row, const QString& words) {
  bool holds_match = false;
  for (int i = 0; i < row->childCount(); ++i) {
    holds_match |= filter_row(row->child(i), words);
  }
  const bool shown =
      holds_match || (item_in(row) && row->text(0).contains(words, Qt::CaseInsensitive));
  row->setHidden(!shown);
  if (holds_match && !words.isEmpty()) {
    row->setExpanded(true);
  }
  return shown;
}

}  // namespace

OutlinerPanel::OutlinerPanel(Workspace& workspace)
    : workspace_(workspace),
      search_(new QLineEdit),
      tree_(new QTreeWidget),
      rows_(new OutlinerRows(*tree_)) {
  search_->setObjectName("outliner_search");
  search_->setPlaceholderText("Search bones and parts");
  search_->setClearButtonEnabled(true);
  tree_->setObjectName("outliner");
  tree_->setFrameShape(QFrame::NoFrame);
  tree_->setHeaderHidden(true);
  tree_->setUniformRowHeights(true);
  tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  tree_->setContextMenuPolicy(Qt::CustomContextMenu);
  tree_->setMouseTracking(true);
  tree_->installEventFilter(this);
  tree_->viewport()->installEventFilter(this);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->setSpacing(4);
  layout->addWidget(search_);
  layout->addWidget(tree_);

  connect(search_, &QLineEdit::textChanged, this, &OutlinerPanel::filter);
  connect(tree_, &QTreeWidget::itemSelectionChanged, this, &OutlinerPanel::take_selection);
  connect(tree_, &QTreeWidget::itemChanged, this, &OutlinerPanel::take_name);
  connect(tree_, &QWidget::customContextMenuRequested, this, &OutlinerPanel::show_menu);
  connect(&workspace, &Workspace::opened, this, &OutlinerPanel::rebuild);
  connect(&workspace, &Workspace::work_changed, this, &OutlinerPanel::refresh);
  connect(&workspace, &Workspace::selection_changed, this, &OutlinerPanel::show_selection);
  rebuild();
}

bool OutlinerPanel::eventFilter(QObject* watched, QEvent* event) {
  if (watched == tree_) {
    // Here F2 renames in place, rather than through the window's action.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_F2) {
      event->accept();
    }
  } else if (event->type() == QEvent::MouseMove) {
    workspace_.hover(
        item_in(tree_->itemAt(static_cast<QMouseEvent*>(event)->position().toPoint())));
  } else if (event->type() == QEvent::Leave) {
    workspace_.hover(std::nullopt);
  }
  return false;
}

void OutlinerPanel::rebuild() {
  const QSignalBlocker quiet(tree_);
  tree_->clear();
  headings_.clear();
  bones_.clear();
  search_->setEnabled(workspace_.is_open());
  if (!workspace_.is_open()) {
    return;
  }
  QTreeWidgetItem* settings = headings_[ItemKind::settings] = new_row({}, "Settings");
  settings->setIcon(0, icon_of(ItemKind::settings));
  tree_->addTopLevelItem(settings);
  const auto add_heading = [&](ItemKind kind, const char* title) {
    QTreeWidgetItem* heading = headings_[kind] = new QTreeWidgetItem(tree_, {title});
    heading->setFlags(Qt::ItemIsEnabled);
  };
  // What swings is tuned far more often than the bodies that it hits.
  for (const ListedKind& listed : std::views::reverse(listed_kinds)) {
    add_heading(listed.kind, listed.many);
  }
  add_heading(ItemKind::bone, "Skeleton");
  add_skeleton();
  rows_->measure();
  tree_->expandAll();
  // An import's hundreds of bodies would push all else out of sight.
  for (const ListedKind& listed : listed_kinds) {
    headings_[listed.kind]->setExpanded(count_of(workspace_.rig(), listed.kind) <=
                                        longest_unfolded_list);
  }
  refresh();
}

void OutlinerPanel::add_skeleton() {
  headings_[ItemKind::bone]->setData(0, OutlinerRows::count_role,
                                     static_cast<int>(workspace_.model().bones.size()));
  for (const Bone& bone : workspace_.model().bones) {
    QTreeWidgetItem* row = new_row({ItemKind::bone, static_cast<Index>(bones_.size())},
                                   bone.name.empty() ? "(unnamed)" : qt_text(bone.name));
    (bone.parent == no_index ? headings_[ItemKind::bone] : bones_[bone.parent])->addChild(row);
    bones_.push_back(row);
  }
}

void OutlinerPanel::refresh() {
  const QSignalBlocker quiet(tree_);
  for (const auto& [kind, heading] : headings_) {
    if (kind != ItemKind::bone && kind != ItemKind::settings) {
      refresh_list(kind, *heading);
    }
  }
  filter();
  show_selection();
}

void OutlinerPanel::refresh_list(ItemKind kind, QTreeWidgetItem& heading) {
  const Rig& rig = workspace_.rig();
  const auto count = static_cast<int>(count_of(rig, kind));
  while (heading.childCount() > count) {
    delete heading.child(heading.childCount() - 1);
  }
  heading.setData(0, OutlinerRows::count_role, count);
  const QIcon solid = icon_of(kind);
  const QIcon hollow = icon_of(kind, true);
  for (int i = 0; i < count; ++i) {
    const Item item{kind, static_cast<Index>(i)};
    if (i == heading.childCount()) {
      heading.addChild(new_row(item));
      heading.child(i)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
    }
    QTreeWidgetItem* row = heading.child(i);
    row->setText(0, qt_text(name_of(rig, workspace_.model(), item)));
    row->setIcon(0, kind == ItemKind::body && rig.bodies[i].mass == 0.0F ? hollow : solid);
  }
}

QTreeWidgetItem* OutlinerPanel::row_of(Item item) const {
  if (item.kind == ItemKind::bone) {
    return item.index < bones_.size() ? bones_[item.index] : nullptr;
  }
  const auto heading = headings_.find(item.kind);
  if (heading == headings_.end()) {
    return nullptr;
  }
  return item.kind == ItemKind::settings ? heading->second
                                         : heading->second->child(static_cast<int>(item.index));
}

void OutlinerPanel::filter() {
  for (int i = 0; i < tree_->topLevelItemCount(); ++i) {
    filter_row(tree_->topLevelItem(i), search_->text().trimmed());
  }
}

void OutlinerPanel::show_selection() {
  QList<QTreeWidgetItem*> rows;
  for (const Item item : workspace_.selection()) {
    if (QTreeWidgetItem* row = row_of(item)) {
      rows.push_back(row);
    }
  }
  if (std::ranges::is_permutation(rows, tree_->selectedItems())) {
    return;
  }
  const QSignalBlocker quiet(tree_);
  tree_->clearSelection();
  for (QTreeWidgetItem* row : rows) {
    row->setSelected(true);
  }
  if (!rows.empty()) {
    tree_->setCurrentItem(rows.back(), 0, QItemSelectionModel::NoUpdate);
    tree_->scrollToItem(rows.back());
  }
}

// What stays selected keeps its order, and the row just clicked comes last.
void OutlinerPanel::take_selection() {
  std::set<Item> fresh;
  for (const QTreeWidgetItem* row : tree_->selectedItems()) {
    if (const std::optional<Item> item = item_in(row)) {
      fresh.insert(*item);
    }
  }
  std::vector<Item> items = workspace_.selection();
  std::erase_if(items, [&](Item item) { return fresh.erase(item) == 0; });
  const std::optional<Item> current = item_in(tree_->currentItem());
  const bool clicked = current && fresh.erase(*current) > 0;
  items.insert(items.end(), fresh.begin(), fresh.end());
  if (clicked) {
    items.push_back(*current);
  }
  workspace_.select(items);
}

void OutlinerPanel::take_name(QTreeWidgetItem* row) {
  const std::string name = row->text(0).toStdString();
  Diagnostics refused;
  workspace_.edit("Rename",
                  [&](Rig& rig) { refused = rename(rig, item_in(row).value_or(Item{}), name); });
  if (!refused.empty()) {
    QToolTip::showText(tree_->viewport()->mapToGlobal(tree_->visualItemRect(row).bottomLeft()),
                       plain_tip("Not renamed: " + qt_text(refused[0].message)));
  }
  refresh();
}

void OutlinerPanel::show_menu(const QPoint& at) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  // The actions outlive the menu, as one may still be asking something when that closes.
  delete std::exchange(menu_actions_, new EditActions(workspace_, this));
  for (QAction* action : menu_actions_->all()) {
    if (action->objectName() == "rename") {
      disconnect(action, &QAction::triggered, action->parent(), nullptr);
      connect(action, &QAction::triggered, this, [this] { tree_->editItem(tree_->currentItem()); });
    }
    menu->addAction(action);
  }
  menu->addSeparator();
  for (const char* name : {"copy_values", "paste_values"}) {
    menu->addActions(window()->findChildren<QAction*>(name));
  }
  menu->popup(tree_->viewport()->mapToGlobal(at));
}

}  // namespace flounce::editor
