#include "panels/edit_actions.hpp"

#include <QAction>
#include <QInputDialog>
#include <QToolTip>
#include <algorithm>

#include "document/cloth_commands.hpp"
#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "document/scene_commands.hpp"
#include "panels/look.hpp"

namespace flounce::editor {
namespace {

void tell(const QString& message) { QToolTip::showText(QCursor::pos(), plain_tip(message)); }

}  // namespace

EditActions::EditActions(Workspace& workspace, QObject* parent)
    : QObject(parent), workspace_(workspace) {
  const auto any = [this](ItemKind kind) {
    return [this, kind] { return !selected(kind).empty(); };
  };
  const auto any_in_rig = [this] { return !selected_in_rig().empty(); };
  add("add_body", "Add &body", "Ctrl+B", "Put a body on each selected bone", any(ItemKind::bone),
      [this] { add_on_each("Add body", bones(), add_body); });
  add(
      "add_constraint", "Add &constraint", "Ctrl+J", "Hang the second selected body from the first",
      [this] { return selected(ItemKind::body).size() == 2; },
      [this] {
        const Items pair = selected(ItemKind::body);
        make("Add constraint",
             [&](Rig& rig) { return Items{add_constraint(rig, pair[0].index, pair[1].index)}; });
      });
  add("add_strand", "Make &strand", "Ctrl+H",
      "Let the selected bones swing lightly, as hair or a skirt does", any(ItemKind::bone), [this] {
        make("Make strand",
             [&](Rig& rig) { return Items{add_strand(rig, workspace_.model(), top_bones())}; });
      });
  add("add_chain", "Make c&hain", "Ctrl+K", "Hang a chain of bodies from each selected bone",
      any(ItemKind::bone), [this] { add_on_each("Make chain", top_bones(), add_chain); });
  add("add_cloth", "Add cl&oth", "Ctrl+L", "Hang a sheet from each selected bone",
      any(ItemKind::bone), [this] { add_on_each("Add cloth", bones(), add_grid_cloth); });
  add(
      "mesh_cloth", "Make cloth o&f a mesh…", "Ctrl+Shift+L",
      "Let one of the model's meshes flow, such as a cape",
      [this] { return !workspace_.model().meshes.empty(); }, [this] { ask_mesh(); });
  add("expand_chain", "E&xpand chain", "Ctrl+Shift+K",
      "Write a chain out as bodies and constraints", any(ItemKind::body_chain),
      [this] { expand_chains(); });
  add("duplicate", "D&uplicate", "Ctrl+D", "Copy the selected parts", any_in_rig,
      [this] { make("Duplicate", [&](Rig& rig) { return duplicate(rig, selected_in_rig()); }); });
  add("mirror", "&Mirror", "Ctrl+M", "Make or update the selected parts' twins on the other side",
      any_in_rig, [this] {
        make(
            "Mirror", [&](Rig& rig) { return mirror(rig, workspace_.model(), selected_in_rig()); },
            "There is nothing to mirror: the selection has no other side.");
      });
  add(
      "rename", "Re&name…", "F2", "Rename the selected part; references follow",
      [this] { return selected_in_rig().size() == 1; }, [this] { ask_name(); });
  add(
      "delete", "De&lete", "Del", "Delete the selected parts and their constraints, or path points",
      [=, this] { return any_in_rig() || !selected(ItemKind::path_point).empty(); },
      [this] { delete_selection(); });
  for (const auto signal :
       {&Workspace::opened, &Workspace::work_changed, &Workspace::selection_changed}) {
    connect(&workspace, signal, this, &EditActions::refresh);
  }
  refresh();
}

QList<QAction*> EditActions::all() const {
  QList<QAction*> actions;
  for (const Entry& entry : entries_) {
    actions.push_back(entry.action);
  }
  return actions;
}

void EditActions::add(const char* name, const QString& text, const char* shortcut,
                      const QString& tip, std::function<bool()> possible,
                      const std::function<void()>& run) {
  auto* action = new QAction(text, this);
  action->setObjectName(name);
  action->setShortcut(QKeySequence(shortcut));
  action->setStatusTip(tip);
  action->setToolTip(tip + " (" + action->shortcut().toString(QKeySequence::NativeText) + ')');
  connect(action, &QAction::triggered, this, run);
  entries_.push_back({action, std::move(possible)});
}

void EditActions::refresh() {
  for (const Entry& entry : entries_) {
    entry.action->setEnabled(workspace_.is_open() && entry.possible());
  }
}

EditActions::Items EditActions::selected(ItemKind kind) const {
  Items items = workspace_.selection();
  std::erase_if(items, [&](Item item) { return item.kind != kind || !workspace_.has(item); });
  return items;
}

EditActions::Items EditActions::selected_in_rig() const {
  Items items = workspace_.selection();
  std::erase_if(items, [&](Item item) { return !is_listed(workspace_.rig(), item); });
  return items;
}

std::vector<Index> EditActions::bones() const {
  std::vector<Index> indices;
  std::ranges::transform(selected(ItemKind::bone), std::back_inserter(indices), &Item::index);
  return indices;
}

std::vector<Index> EditActions::top_bones() const {
  const std::vector<Index> all = bones();
  std::vector<Index> tops = all;
  std::erase_if(tops, [&](Index bone) {
    return std::ranges::any_of(
        all, [&](Index other) { return is_below(workspace_.model(), bone, other); });
  });
  return tops;
}

void EditActions::make(const std::string& label, const std::function<Items(Rig&)>& command,
                       const QString& excuse) {
  Items made;
  workspace_.edit(label, [&](Rig& rig) { made = command(rig); });
  if (made.empty()) {
    tell(excuse);
  } else {
    workspace_.select(made);
  }
}

void EditActions::add_on_each(const std::string& label, const std::vector<Index>& places,
                              Item (*command)(Rig&, const Model&, Index)) {
  make(label, [&](Rig& rig) {
    Items made;
    made.reserve(places.size());
    for (const Index bone : places) {
      made.push_back(command(rig, workspace_.model(), bone));
    }
    return made;
  });
}

void EditActions::expand_chains() {
  Items chains = selected(ItemKind::body_chain);
  std::ranges::sort(chains, std::greater());  // Last first, so that the other indices hold.
  make(
      "Expand chain",
      [&](Rig& rig) {
        Items made;
        for (const Item chain : chains) {
          std::ranges::copy(expand_chain(rig, workspace_.model(), chain.index),
                            std::back_inserter(made));
        }
        return made;
      },
      "A chain cannot be expanded while it has errors, or if it starts at the model's top bone.");
}

QInputDialog* EditActions::new_dialog(const char* name, const QString& title,
                                      const QString& label) {
  auto* dialog = new QInputDialog(qobject_cast<QWidget*>(parent()));
  dialog->setObjectName(name);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  dialog->setLabelText(label);
  // A reload may put another part in the place of the one that it asks about.
  connect(&workspace_, &Workspace::work_changed, dialog, &QDialog::close, Qt::QueuedConnection);
  return dialog;
}

void EditActions::ask_name() {
  const Item item = selected_in_rig().front();
  QInputDialog* dialog = new_dialog("rename_dialog", "Rename", "Name");
  dialog->setTextValue(qt_text(name_of(workspace_.rig(), workspace_.model(), item)));
  connect(dialog, &QInputDialog::textValueSelected, this, [this, item](const QString& name) {
    Diagnostics refused;
    workspace_.edit("Rename", [&](Rig& rig) { refused = rename(rig, item, name.toStdString()); });
    if (!refused.empty()) {
      tell("Not renamed: " + qt_text(refused[0].message));
    }
  });
  dialog->open();
}

void EditActions::ask_mesh() {
  const Model& model = workspace_.model();
  const std::vector<std::string> names = mesh_names(model);
  QStringList offered;
  QString chosen;
  for (std::size_t mesh = 0; mesh < names.size(); ++mesh) {
    offered.push_back(qt_text(names[mesh]));
    if (std::ranges::count(selected(ItemKind::bone), model.meshes[mesh].node, &Item::index) > 0) {
      chosen = offered.back();
    }
  }
  offered.removeDuplicates();
  QInputDialog* dialog = new_dialog("mesh_dialog", "Make cloth", "Mesh");
  dialog->setComboBoxItems(offered);
  dialog->setTextValue(chosen.isEmpty() ? offered.front() : chosen);
  connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& name) {
    make("Make cloth", [&](Rig& rig) {
      return Items{add_mesh_cloth(rig, workspace_.model(), name.toStdString())};
    });
  });
  dialog->open();
}

void EditActions::delete_selection() {
  const Items items = workspace_.selection();
  workspace_.hover(std::nullopt);
  workspace_.select({});
  workspace_.edit_work("Delete", [&](Work& work) {
    remove(work.rig, items);
    remove(work.scene, items);
  });
}

}  // namespace flounce::editor
