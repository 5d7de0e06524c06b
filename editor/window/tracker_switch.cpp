#include "window/tracker_switch.hpp"

#include <QAction>
#include <QInputDialog>

#include "cli_support/tracker_text.hpp"
#include "session/tracker.hpp"
#include "window/dialogs.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

TrackerSwitch::TrackerSwitch(Workspace& workspace)
    : workspace_(workspace),
      switch_(
          addAction("Trac&ker", QKeySequence("Ctrl+Shift+T"), this, &TrackerSwitch::switch_to)) {
  setObjectName("tracker_status");
  setTextFormat(Qt::PlainText);
  switch_->setObjectName("tracker");
  switch_->setCheckable(true);
  switch_->setStatusTip("Take the pose from a tracking program, by the VMC protocol");
  addAction("Tracker's &port…", this, &TrackerSwitch::ask_endpoint)->setObjectName("tracker_port");
  connect(&workspace, &Workspace::opened, this, &TrackerSwitch::follow);
  connect(&workspace, &Workspace::frame_advanced, this, &TrackerSwitch::refresh);
}

Diagnostics TrackerSwitch::listen(const std::string& endpoint) {
  stop();  // It may hold that very port.
  Result<VmcListener> opened = VmcListener::open(endpoint);
  if (!opened) {
    return opened.diagnostics;
  }
  endpoint_ = endpoint;
  listener_ = std::make_shared<VmcListener>(std::move(*opened));
  switch_->setChecked(true);
  follow();
  return problems_;
}

void TrackerSwitch::stop() {
  if (listener_ && workspace_.is_open()) {
    workspace_.session().stage().set_puppeteer(0, {});
  }
  listener_.reset();
  switch_->setChecked(false);
  clear();
}

void TrackerSwitch::switch_to(bool on) {
  if (!on) {
    stop();
  } else if (const Diagnostics found = listen(endpoint_); !listener_) {
    show_failure(window(), "Could not listen for a tracker.", found);
  }
}

void TrackerSwitch::ask_endpoint() {
  bool accepted = false;
  const QString answer = QInputDialog::getText(
      window(), "Tracker",
      "The port that the tracking program sends to.\n"
      "For one on another machine, put this machine's address and a colon first.",
      QLineEdit::Normal, QString::fromStdString(endpoint_), &accepted);
  if (accepted) {
    endpoint_ = answer.trimmed().toStdString();
    switch_to(true);
  }
}

void TrackerSwitch::follow() {
  if (listener_ && workspace_.is_open()) {
    problems_ = follow_tracker(workspace_.session(), listener_);
  }
  refresh();
}

void TrackerSwitch::refresh() {
  constexpr double longest_pause = 1.0;  // s.
  if (!listener_) {
    return;
  }
  const VmcStatus status = listener_->status();
  std::string state = cli::tracker_summary(status);
  if (problems_.has_errors()) {
    state = "this model is no humanoid, so it is not posed";
  } else if (!status.last_heard) {
    state = "waiting for a tracker";
  } else if (listener_->now() - *status.last_heard > longest_pause) {
    state = "the tracker has gone quiet";
  }
  setText(QString::fromStdString("VMC on " + listener_->endpoint() + ": " + state));
}

}  // namespace flounce::editor
