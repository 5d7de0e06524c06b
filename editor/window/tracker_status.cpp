#include "window/tracker_status.hpp"

#include "cli_support/tracker_text.hpp"
#include "session/tracker.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

TrackerStatus::TrackerStatus(Workspace& workspace, VmcListener& listener)
    : workspace_(workspace), listener_(listener) {
  setObjectName("tracker");
  setTextFormat(Qt::PlainText);
  connect(&workspace, &Workspace::opened, this, &TrackerStatus::follow);
  connect(&workspace, &Workspace::frame_advanced, this, &TrackerStatus::refresh);
  follow();
}

void TrackerStatus::follow() {
  if (workspace_.is_open()) {
    problems_ = follow_tracker(workspace_.session(), listener_);
  }
  refresh();
}

void TrackerStatus::refresh() {
  constexpr double longest_pause = 1.0;  // s.
  const VmcStatus status = listener_.status();
  std::string state = cli::tracker_summary(status);
  if (problems_.has_errors()) {
    state = "this model is no humanoid, so it is not posed";
  } else if (!status.last_heard) {
    state = "waiting for a tracker";
  } else if (listener_.now() - *status.last_heard > longest_pause) {
    state = "the tracker has gone quiet";
  }
  setText(QString::fromStdString("VMC on " + listener_.endpoint() + ": " + state));
}

}  // namespace flounce::editor
