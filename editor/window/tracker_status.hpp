#pragma once

#include <QLabel>

#include "flounce/vmc.hpp"

namespace flounce::editor {

class Workspace;

/// Has a tracker pose whatever is opened, and says in a line how that is going.
class TrackerStatus : public QLabel {
 public:
  /// Both must outlive it, and the listener must outlive the workspace.
  TrackerStatus(Workspace& workspace, VmcListener& listener);

  /// Why the open character cannot be posed.
  [[nodiscard]] const Diagnostics& problems() const { return problems_; }

 private:
  void follow();
  void refresh();

  Workspace& workspace_;
  VmcListener& listener_;
  Diagnostics problems_;
};

}  // namespace flounce::editor
