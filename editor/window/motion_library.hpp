#pragma once

#include <QComboBox>

#include "session/clip_choice.hpp"

namespace flounce::editor {

class Workspace;

/// A list of what the open character can play: its own clips, the built-in motions, and the files
/// that were played lately.
class MotionLibrary : public QComboBox {
 public:
  explicit MotionLibrary(Workspace& workspace);

 private:
  void refill();
  void add_heading(const QString& title);
  void add(const QString& title, const ClipChoice& choice);
  void add_recent_files();

  Workspace& workspace_;
  std::map<int, ClipChoice> choices_;  ///< By row.
};

/// Plays it on the open character, or tells the user why not.
bool play_motion(QWidget* window, Workspace& workspace, const ClipChoice& choice);

/// Words for a name such as `builtin:headShake` or `Armature|Walk_Cycle`.
[[nodiscard]] QString readable_name(const QString& name);

}  // namespace flounce::editor
