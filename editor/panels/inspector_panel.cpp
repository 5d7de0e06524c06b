#include "panels/inspector_panel.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <algorithm>
#include <cmath>

#include "document/lookup.hpp"
#include "panels/field_form.hpp"

namespace flounce::editor {
namespace {

/// Such as "Body", or "3 bodies".
QString kind_text(ItemKind kind, std::size_t count) {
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

QLabel* hint(const QString& text) {
  QLabel* label = plain_label(text, true);
  label->setWordWrap(true);
  label->setMargin(6);
  return label;
}

}  // namespace

InspectorPanel::InspectorPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      icon_(new QLabel),
      title_(plain_label({})),
      kind_(plain_label({}, true)),
      refusal_(plain_label({})),
      scroll_(new QScrollArea),
      cards_(new QVBoxLayout(new QWidget)) {
  title_->setObjectName("inspector_title");
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  embolden(*title_);
  refusal_->setObjectName("inspector_refusal");
  refusal_->setWordWrap(true);
  refusal_->setMargin(6);
  refusal_->setAutoFillBackground(true);
  refusal_->setBackgroundRole(QPalette::Highlight);
  refusal_->setForegroundRole(QPalette::HighlightedText);
  cards_->setContentsMargins(4, 0, 4, 4);
  cards_->setSpacing(4);
  scroll_->setWidget(cards_->parentWidget());
  scroll_->setWidgetResizable(true);
  scroll_->setFrameShape(QFrame::NoFrame);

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
  layout->addWidget(scroll_, 1);
  layout->addWidget(refusal_);

  connect(&workspace, &Workspace::opened, this, &InspectorPanel::rebuild);
  connect(&workspace, &Workspace::rig_changed, this, &InspectorPanel::refresh);
  connect(&workspace, &Workspace::selection_changed, this, &InspectorPanel::refresh);
  connect(&workspace, &Workspace::frame_advanced, this, &InspectorPanel::show_readings);
  rebuild();
}

QSize InspectorPanel::sizeHint() const { return {360, 600}; }

// A text box takes Undo and Redo for itself. Unless it is being typed in, they are the document's.
bool InspectorPanel::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) {
    return false;
  }
  const auto* key = static_cast<QKeyEvent*>(event);
  if (key->matches(QKeySequence::Save)) {
    scroll_->setFocus();  // Which enters what has been typed.
    return false;
  }
  const auto* line = qobject_cast<QLineEdit*>(watched);
  line = line != nullptr ? line : watched->findChild<QLineEdit*>();
  return !line->isModified() &&
         (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
          key->keyCombination() == (Qt::ControlModifier | Qt::Key_Y));
}

std::vector<Item> InspectorPanel::subjects() const {
  if (!workspace_.is_open()) {
    return {};
  }
  std::vector<Item> items = workspace_.selection();
  std::erase_if(items, [&](Item item) {
    return item.kind != workspace_.selection().back().kind ||
           !exists(workspace_.rig(), workspace_.model(), item);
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
  if (subjects() != subjects_ || links() != links_ || (form_ != nullptr && !form_->refresh())) {
    rebuild();
    return;
  }
  show_title();
  show_readings();
}

void InspectorPanel::rebuild() {
  const QWidget* focused = QApplication::focusWidget();
  const bool keeps_focus = subjects() == subjects_ && scroll_->widget()->isAncestorOf(focused);
  const QString focused_name = keeps_focus ? focused->objectName() : QString();
  if (form_ != nullptr) {
    std::exchange(form_, nullptr)->retire();
  }
  motion_ = nullptr;
  if (scroll_->widget()->isAncestorOf(focused)) {
    scroll_->setFocus();  // Else it would pass from one doomed control to the next.
  }
  // One of these widgets may be what called us, so they are deleted later.
  while (QLayoutItem* old = cards_->takeAt(0)) {
    if (QWidget* widget = old->widget()) {
      widget->setParent(nullptr);
      widget->hide();  // Else a layout's pending show would make a window of it.
      widget->deleteLater();
    }
    delete old;
  }

  subjects_ = subjects();
  links_ = links();
  show_title();
  if (subjects_.empty()) {
    cards_->addWidget(hint(workspace_.is_open()
                               ? "Select a bone or a part, in the tree or in the view."
                               : "Open a model, a rig or a scene."));
  } else if (subjects_.back().kind == ItemKind::bone) {
    cards_->addWidget(hint("Add a body to this bone, or make a strand or a chain from it down."));
  } else {
    form_ = new FieldForm(workspace_, subjects_, toggled_, [this](const Diagnostics& refused) {
      refresh();
      if (!refused.empty()) {
        refusal_->setText(qt_text(to_string(refused[0])));
        refusal_->show();
      }
    });
    cards_->addWidget(form_);
  }
  if (!links_.empty()) {
    cards_->addWidget(links_card());
  }
  if (!subjects_.empty() && subjects_.back().kind == ItemKind::body) {
    cards_->addWidget(readings_card());
    show_readings();
  }
  // Showing them at once keeps the page's height, and so its scrolling.
  for (int i = 0; i < cards_->count(); ++i) {
    cards_->itemAt(i)->widget()->show();
  }
  cards_->addStretch();
  for (QLineEdit* line : scroll_->findChildren<QLineEdit*>()) {
    (line->focusProxy() != nullptr ? line->focusProxy() : line)->installEventFilter(this);
  }
  if (auto* again = focused_name.isEmpty() ? nullptr : findChild<QWidget*>(focused_name)) {
    again->setFocus();
  }
}

void InspectorPanel::show_title() {
  refusal_->hide();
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
