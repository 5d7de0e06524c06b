#pragma once

#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

/// Whether the open rig has no errors, and its avatar no outfits. If not, it tells the user.
[[nodiscard]] inline bool check_rig_stands_alone(QWidget* window, const Workspace& workspace,
                                                 const QString& refusal) {
  if (workspace.problems().has_errors()) {
    show_news(window, refusal, "Mend the errors under Problems first.");
    return false;
  }
  if (workspace.session().avatar().undressed) {
    show_news(window, refusal, "It wears outfits. Open its rig alone.");
    return false;
  }
  return true;
}

}  // namespace flounce::editor
