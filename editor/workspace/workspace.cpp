#include "workspace/workspace.hpp"

#include <utility>

#include "document/lookup.hpp"
#include "document/paths.hpp"
#include "document/scene_commands.hpp"
#include "session/session.hpp"

namespace flounce::editor {

Workspace::Workspace() = default;
Workspace::~Workspace() = default;

Diagnostics Workspace::open(const std::filesystem::path& input, const InputOptions& options) {
  Result<std::unique_ptr<Session>> result = Session::open(input, options);
  if (result) {
    // Whoever still points into the old session is told before it goes.
    const std::unique_ptr<Session> old = std::exchange(session_, std::move(*result));
    if (old) {
      old->document().keep_model(document().opened_model());
    }
    selection_.clear();
    hovered_.reset();
    stress_findings_ = {};
    Q_EMIT opened();
    Q_EMIT work_changed();
    Q_EMIT selection_changed();
  }
  return std::move(result.diagnostics);
}

Document& Workspace::document() const { return session_->document(); }
const Model& Workspace::model() const { return character().blueprint().model(); }
const Character& Workspace::character() const { return session_->character(); }

Diagnostics Workspace::problems() const {
  Diagnostics all = session_->problems();
  if (!stress_findings_.empty() && without_paths(rig()) == stressed_rig_) {
    all.append(stress_findings_);
  }
  return all;
}

void Workspace::set_stress_findings(Diagnostics findings) {
  stress_findings_ = std::move(findings);
  stressed_rig_ = without_paths(rig());
  Q_EMIT work_changed();
}

bool Workspace::has(Item item) const {
  return exists(rig(), model(), item) || exists(scene(), item);
}

void Workspace::edit_work(const std::string& label, const std::function<void(Work&)>& change) {
  Work next = document().work();
  change(next);
  if (next != document().work()) {
    const bool same_rig = next.rig == rig();
    document().edit(label, std::move(next));
    announce(!same_rig && session_->apply_rig());
  }
}

void Workspace::edit_scene(const std::string& label, const std::function<void(Scene&)>& change) {
  edit_work(label, [&](Work& work) { change(work.scene); });
}

void Workspace::edit(const std::string& label, const std::function<void(Rig&)>& change) {
  edit_work(label, [&](Work& work) { change(work.rig); });
}

void Workspace::undo() {
  document().undo();
  refresh();
}

void Workspace::redo() {
  document().redo();
  refresh();
}

void Workspace::refresh() { announce(session_->apply_rig()); }

void Workspace::announce(bool new_stage) {
  session_->apply_scene();
  const bool new_clip = session_->apply_clip();
  const auto is_gone = [&](Item item) { return !has(item); };
  const bool lost_some = std::erase_if(selection_, is_gone) > 0;
  if (hovered_ && is_gone(*hovered_)) {
    hovered_.reset();
  }
  if (new_stage) {
    Q_EMIT opened();
  } else if (new_clip) {
    Q_EMIT clip_changed();
  }
  Q_EMIT work_changed();
  if (lost_some) {
    Q_EMIT selection_changed();
  }
}

void Workspace::select(std::vector<Item> items) {
  if (items != selection_) {
    selection_ = std::move(items);
    Q_EMIT selection_changed();
  }
}

void Workspace::hover(std::optional<Item> item) { hovered_ = item; }

Diagnostics Workspace::play(const ClipChoice& choice) {
  Diagnostics found = session_->play(choice);
  if (!found.has_errors()) {
    Q_EMIT clip_changed();
    Q_EMIT work_changed();  // Its warnings are among the problems.
  }
  return found;
}

void Workspace::advance(double seconds) {
  if (is_open()) {
    session_->playback().advance(seconds);
    Q_EMIT frame_advanced();
  }
}

}  // namespace flounce::editor
