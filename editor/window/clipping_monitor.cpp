#include "window/clipping_monitor.hpp"

#include <QApplication>

#include "document/paths.hpp"
#include "session/session.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

/// What the clipping depends on. Neither a save nor an edit with errors changes it.
Work running_work(Session& session) {
  return {without_paths(session.avatar().rig_file.rig), session.stage().scene().scene};
}

}  // namespace

ClippingMonitor::ClippingMonitor(Workspace& workspace) : workspace_(workspace) {
  delay_.setSingleShot(true);
  delay_.setInterval(250);  // So that a drag is measured once it rests; ms.
  connect(&delay_, &QTimer::timeout, this, &ClippingMonitor::start_scan);
  connect(&workspace, &Workspace::opened, this, &ClippingMonitor::forget);
  connect(&workspace, &Workspace::clip_changed, this, &ClippingMonitor::forget);
  connect(&workspace, &Workspace::work_changed, this, &ClippingMonitor::follow_edit);
  connect(&workspace, &Workspace::frame_advanced, this, &ClippingMonitor::poll);
}

void ClippingMonitor::set_on(bool on) {
  is_on_ = on;
  forget();
}

void ClippingMonitor::forget() {
  delay_.stop();
  measured_.reset();
  gauge_.reset();
  scan_.reset();
  samples_.clear();
  earlier_samples_.clear();
  if (is_on_ && workspace_.is_open()) {
    start_scan();
  }
  Q_EMIT changed();
}

void ClippingMonitor::follow_edit() {
  if (measured_ && *measured_ != running_work(workspace_.session())) {
    delay_.start();
  }
}

void ClippingMonitor::start_scan() {
  if (!scan_) {
    earlier_samples_ = samples_;
  }
  measured_ = running_work(workspace_.session());
  gauge_.emplace(workspace_.character().blueprint());
  scan_.emplace(workspace_.session().playback().scene());
}

void ClippingMonitor::poll() {
  if (scan_) {
    const bool is_done = scan_->is_done();
    samples_ = scan_->samples();
    if (is_done) {
      scan_.reset();
    }
    Q_EMIT changed();
  }
}

void ClippingMonitor::draw(DrawList& list) {
  constexpr glm::vec4 seen(1.0F, 0.1F, 0.15F, 1.0F);
  constexpr glm::vec4 hidden(1.0F, 0.25F, 0.25F, 0.5F);
  if (!gauge_ || list.figures.empty()) {
    return;
  }
  const auto in_world = [&](const glm::vec3& point) {
    return glm::dvec3(list.figures.front().to_world * glm::dvec4(point, 1.0));
  };
  for (const auto& [from, to] : gauge_->measure(workspace_.character())) {
    list.in_scene.lines.push_back({in_world(from), in_world(to), seen, 4.0F});
    list.on_top.lines.push_back({in_world(from), in_world(to), hidden, 2.0F});
  }
}

void ClippingMonitor::go_to(std::size_t sample) {
  Playback& playback = workspace_.session().playback();
  playback.set_playing(false);
  QApplication::setOverrideCursor(Qt::WaitCursor);
  playback.replay_to(static_cast<double>(sample) / clipping_fps);
  QApplication::restoreOverrideCursor();
}

}  // namespace flounce::editor
