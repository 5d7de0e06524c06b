#include "panels/inspector_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "document/lookup.hpp"
#include "panels/card_page.hpp"
#include "panels/field_editors.hpp"
#include "panels/icons.hpp"
#include "panels/live_card.hpp"
#include "panels/part_values.hpp"
#include "panels/preset_card.hpp"

namespace flounce::editor {
namespace {

/// Such as "Body", or "3 bodies".
QString kind_text(ItemKind kind, std::size_t count) {
  if (kind == ItemKind::path_point) {
    return count > 1 ? QString::number(count) + " points" : "Path";
  }
  const ListedKind* listed = listing_of(kind);
  if (count > 1) {
    return QString::number(count) + ' ' +
           QString(listed != nullptr ? listed->many : "bones").toLower();
  }
  return listed != nullptr ? listed->one : kind == ItemKind::bone ? "Bone" : "Rig";
}

/// Lights its item while the pointer is over it, and selects it on a click.
class LinkButton : public QPushButton {
 public:
  LinkButton(Workspace& workspace, Item item, const std::string& name)
      : QPushButton(qt_text(name).replace('&', "&&")), workspace_(workspace), item_(item) {
    setObjectName("link");
    setIcon(icon_of(item.kind));
    setFlat(true);
    setStyleSheet("text-align: left; padding: 2px");
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QPushButton::clicked, this, [this] {
      workspace_.hover(std::nullopt);
      workspace_.select({item_});
    });
  }

 protected:
  void enterEvent(QEnterEvent* /*event*/) override { workspace_.hover(item_); }
  void leaveEvent(QEvent* /*event*/) override { workspace_.hover(std::nullopt); }

 private:
  Workspace& workspace_;
  Item item_;
};

}  // namespace

InspectorPanel::InspectorPanel(Workspace& workspace)
    : workspace_(workspace),
      icon_(new QLabel),
      title_(bold_label({})),
      kind_(plain_label({}, true)),
      page_(new CardPage(workspace, "inspector", [this] { refresh(); })) {
  title_->setObjectName("inspector_title");
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

  auto* heading = new QHBoxLayout;
  heading->setContentsMargins(8, 3, 4, 3);
  heading->setSpacing(4);
  heading->addWidget(icon_);
  heading->addWidget(title_, 1);
  heading->addWidget(kind_);
  heading->addWidget(
      add_action("copy_values", "Cop&y values", QKeySequence::Copy, &InspectorPanel::copy));
  heading->addWidget(
      add_action("paste_values", "&Paste values", QKeySequence::Paste, &InspectorPanel::paste));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(heading);
  layout->addWidget(page_, 1);

  connect(&workspace, &Workspace::opened, this, [this] {
    presets_ = {};
    rebuild();
  });
  connect(&workspace, &Workspace::work_changed, this, &InspectorPanel::refresh);
  connect(&workspace, &Workspace::selection_changed, this, &InspectorPanel::refresh);
  connect(&workspace, &Workspace::frame_advanced, this, &InspectorPanel::show_readings);
  rebuild();
}

QSize InspectorPanel::sizeHint() const { return {360, 600}; }

std::vector<Item> InspectorPanel::subjects() const {
  if (!workspace_.is_open()) {
    return {};
  }
  std::vector<Item> items = workspace_.selection();
  std::erase_if(items, [&](Item item) {
    return item.kind != workspace_.selection().back().kind || !workspace_.has(item);
  });
  return items;
}

std::vector<InspectorPanel::Link> InspectorPanel::links() const {
  if (subjects_.size() != 1) {
    return {};
  }
  const Rig& rig = workspace_.rig();
  const Item subject = subjects_[0];
  std::vector<Item> items;
  if (subject.kind == ItemKind::bone) {
    items = items_on_bone(rig, unique_bone_names(workspace_.model())[subject.index]);
  } else if (subject.kind == ItemKind::body) {
    const std::string& name = rig.bodies[subject.index].name;
    for (Index i = 0; i < rig.constraints.size(); ++i) {
      if (rig.constraints[i].a == name || rig.constraints[i].b == name) {
        items.push_back({ItemKind::constraint, i});
      }
    }
  }
  std::vector<Link> named;
  named.reserve(items.size());
  for (const Item item : items) {
    named.emplace_back(item, name_of(rig, workspace_.model(), item));
  }
  return named;
}

void InspectorPanel::refresh() {
  if (subjects() != subjects_ || links() != links_ || !page_->refresh_forms()) {
    rebuild();
    return;
  }
  show_title();
  show_readings();
  if (preset_ != nullptr) {
    preset_->refresh();
  }
}

void InspectorPanel::rebuild() {
  page_->rebuild(subjects() == subjects_, [this] { fill(); });
}

void InspectorPanel::fill() {
  live_ = nullptr;
  preset_ = nullptr;
  subjects_ = subjects();
  links_ = links();
  show_title();
  for (QAction* action : actions()) {
    action->setEnabled(!subjects_.empty() && listing_of(subjects_.back().kind) != nullptr);
  }
  if (subjects_.empty()) {
    page_->add(hint("Select a bone or a part, in the tree or in the view."));
    page_->add(hint("To rig a whole avatar, press Auto-rig, choose a motion, and then Fit."));
  } else if (subjects_.back().kind == ItemKind::bone) {
    page_->add(
        hint("Add a body or a cloth to this bone, or make a strand or a chain from it down."));
  } else {
    if (!presets_.of(workspace_.rig(), workspace_.model(), subjects_.back()).empty()) {
      page_->add(preset_ = new PresetCard(workspace_, presets_, subjects_));
    }
    page_->add_form(subjects_);
  }
  if (!links_.empty()) {
    page_->add(links_card());
  }
  if (!subjects_.empty() && subjects_.back().kind == ItemKind::body) {
    page_->add(live_ = new LiveCard(workspace_, subjects_.back()));
  }
}

void InspectorPanel::show_title() {
  if (subjects_.empty()) {
    icon_->clear();
    title_->clear();
    kind_->clear();
    return;
  }
  const Item item = subjects_.back();
  const bool kinematic =
      item.kind == ItemKind::body && workspace_.rig().bodies[item.index].mass == 0.0F;
  icon_->setPixmap(icon_of(item.kind, kinematic).pixmap(16));
  title_->setText(qt_text(name_of(workspace_.rig(), workspace_.model(), item)));
  kind_->setText(kind_text(item.kind, subjects_.size()));
}

Card* InspectorPanel::links_card() {
  auto* card = new Card;
  card->add_heading(subjects_[0].kind == ItemKind::bone ? "On this bone" : "Constraints");
  for (const auto& [item, name] : links_) {
    card->add_wide(side_by_side({new LinkButton(workspace_, item, name)}));
  }
  return card;
}

void InspectorPanel::show_readings() {
  if (live_ != nullptr) {
    live_->refresh();
  }
}

QToolButton* InspectorPanel::add_action(const char* name, const QString& text,
                                        QKeySequence::StandardKey key,
                                        void (InspectorPanel::*run)()) {
  auto* action = new QAction(text, this);
  action->setObjectName(name);
  action->setShortcut(QKeySequence(key));
  add_icon_and_tip(*action);
  connect(action, &QAction::triggered, this, run);
  addAction(action);
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  return button;
}

void InspectorPanel::copy() {
  QGuiApplication::clipboard()->setText(qt_text(part_json(workspace_.rig(), subjects_.back())));
  page_->say("Copied the values of " + title_->text());
}

void InspectorPanel::paste() {
  const std::string json = QGuiApplication::clipboard()->text().toStdString();
  Diagnostics refused;
  workspace_.edit("Paste values", [&](Rig& rig) { refused = paste_values(rig, subjects_, json); });
  if (!refused.empty()) {
    page_->say("Not pasted: " + qt_text(to_string(refused[0])));
    parentWidget()->show();  // Its dock may be closed, or behind another.
    parentWidget()->raise();
  }
}

}  // namespace flounce::editor
