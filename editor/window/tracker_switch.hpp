#pragma once

#include <QLabel>
#include <memory>

#include "flounce/vmc.hpp"

namespace flounce::editor {

class Workspace;

/// Has a tracker pose whatever is open, and says in a line how that is going. Its actions switch it
/// on and off, and ask where it listens.
class TrackerSwitch : public QLabel {
 public:
  explicit TrackerSwitch(Workspace& workspace);

  /// Listens at `[ADDRESS:]PORT`. Gives why it cannot, or why what is open cannot be posed.
  Diagnostics listen(const std::string& endpoint);
  /// Null while it is off.
  [[nodiscard]] const VmcListener* listener() const { return listener_.get(); }

 private:
  void switch_to(bool on);
  void stop();
  void ask_endpoint();
  void follow();
  void refresh();

  Workspace& workspace_;
  QAction* switch_;
  std::string endpoint_ = "39539";  ///< The protocol's usual port, on loopback.
  std::shared_ptr<VmcListener> listener_;
  Diagnostics problems_;
};

}  // namespace flounce::editor
