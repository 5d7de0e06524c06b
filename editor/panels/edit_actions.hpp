#pragma once

#include <QList>
#include <QObject>
#include <functional>
#include <vector>

#include "workspace/workspace.hpp"

class QAction;
class QInputDialog;

namespace flounce::editor {

/// The commands that act on the selection. Each is enabled while it can, and selects what it makes.
class EditActions : public QObject {
 public:
  EditActions(Workspace& workspace, QObject* parent);

  /// In the order of a menu.
  [[nodiscard]] QList<QAction*> all() const;

 private:
  using Items = std::vector<Item>;

  struct Entry {
    QAction* action;
    std::function<bool()> possible;
  };

  void add(const char* name, const QString& text, const char* shortcut, const QString& tip,
           std::function<bool()> possible, const std::function<void()>& run);
  void refresh();
  [[nodiscard]] Items selected(ItemKind kind) const;
  [[nodiscard]] Items selected_in_rig() const;
  /// The selected ones; and those of them that have no other above them.
  [[nodiscard]] std::vector<Index> bones() const;
  [[nodiscard]] std::vector<Index> top_bones() const;

  /// Runs a command as one step, and selects what it gives. If that is nothing, it says `excuse`.
  void make(const std::string& label, const std::function<Items(Rig&)>& command,
            const QString& excuse = {});
  void add_on_each(const std::string& label, const std::vector<Index>& places,
                   Item (*command)(Rig&, const Model&, Index));
  void expand_chains();
  [[nodiscard]] QInputDialog* new_dialog(const char* name, const QString& title,
                                         const QString& label);
  void ask_name();
  void ask_mesh();
  void delete_selection();

  Workspace& workspace_;
  std::vector<Entry> entries_;
};

}  // namespace flounce::editor
