#include "panels/inspector_panel.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>
#include <cmath>

#include "document/lookup.hpp"
#include "panels/card_page.hpp"
#include "panels/field_editors.hpp"
#include "panels/look.hpp"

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
    setIcon(icon_of(item.kind, palette()));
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

InspectorPanel::InspectorPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      icon_(new QLabel),
      title_(plain_label({})),
      kind_(plain_label({}, true)),
      page_(new CardPage(workspace, "inspector", [this] { refresh(); })) {
  title_->setObjectName("inspector_title");
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  embolden(*title_);

  auto* heading = new QHBoxLayout;
  heading->setContentsMargins(8, 6, 10, 6);
  heading->setSpacing(6);
  heading->addWidget(icon_);
  heading->addWidget(title_, 1);
  heading->addWidget(kind_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(heading);
  layout->addWidget(page_, 1);

  connect(&workspace, &Workspace::opened, this, &InspectorPanel::rebuild);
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
}

void InspectorPanel::rebuild() {
  page_->rebuild(subjects() == subjects_, [this] { fill(); });
}

void InspectorPanel::fill() {
  motion_ = nullptr;
  subjects_ = subjects();
  links_ = links();
  show_title();
  if (subjects_.empty()) {
    page_->add(hint(workspace_.is_open() ? "Select a bone or a part, in the tree or in the view."
                                         : "Open a model, a rig or a scene."));
  } else if (subjects_.back().kind == ItemKind::bone) {
    page_->add(
        hint("Add a body or a cloth to this bone, or make a strand or a chain from it down."));
  } else {
    page_->add_form(subjects_);
  }
  if (!links_.empty()) {
    page_->add(links_card());
  }
  if (!subjects_.empty() && subjects_.back().kind == ItemKind::body) {
    page_->add(readings_card());
    show_readings();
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
  icon_->setPixmap(icon_of(item.kind, palette()).pixmap(16));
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

Card* InspectorPanel::readings_card() {
  auto* card = new Card;
  QLabel* heading = plain_label("Live");
  embolden(*heading);
  motion_ = plain_label({});
  motion_->setObjectName("live.motion");
  motion_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  card->add_row(heading, side_by_side({motion_}));
  for (std::size_t i = 0; i < readings_.size(); ++i) {
    QLineEdit* line = readings_[i] = new QLineEdit;
    line->setObjectName((i < 3 ? "live.position." : "live.velocity.") + QString::number(i % 3));
    line->setReadOnly(true);
    line->setFocusPolicy(Qt::NoFocus);
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    line->setStyleSheet("background: transparent; border: none");
  }
  card->add_row(label_with_unit("Position", "m"),
                side_by_side({readings_.begin(), readings_.begin() + 3}));
  card->add_row(label_with_unit("Velocity", "m/s"),
                side_by_side({readings_.begin() + 3, readings_.end()}));
  return card;
}

void InspectorPanel::show_readings() {
  if (motion_ == nullptr) {
    return;
  }
  const Character& character = workspace_.character();
  const std::vector<Part> parts =
      parts_of(workspace_.rig(), character.blueprint(), subjects_.back());
  if (parts.empty()) {
    motion_->setText("Not running: see Problems");
    std::ranges::for_each(readings_, &QLineEdit::clear);
    return;
  }
  motion_->setText(character.body(parts[0].index).mass > 0.0F ? "Dynamic" : "Kinematic");
  const BodyState state = character.body_state(parts[0].index);
  for (int i = 0; i < 6; ++i) {
    const double value = i < 3 ? state.transform.position[i] : state.linear_velocity[i - 3];
    readings_[i]->setText(QString::number(std::round(value * 1e3) / 1e3 + 0.0, 'f', 3));
  }
}

}  // namespace flounce::editor
