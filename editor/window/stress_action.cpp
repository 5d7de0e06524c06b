#include "window/stress_action.hpp"

#include "flounce/stress.hpp"
#include "session/session.hpp"
#include "window/progress_dialog.hpp"

namespace flounce::editor {

QString stress_open_rig(QWidget* window, Workspace& workspace) {
  if (workspace.problems().has_errors()) {
    return "Fix the errors before a stress test";
  }
  const Rig edited = workspace.rig();
  LoadedScene scene = workspace.session().playback().scene();
  scene.roles.resize(1);
  std::optional<Diagnostics> findings;
  const bool finished =
      run_behind_progress(window, "Stress test", "Shaking, spinning and dropping the rig…",
                          [&](const Progress& tell) { findings = stress_scene(scene, tell); });
  // A text editor can change the rig meanwhile.
  if (!finished || !findings || workspace.rig() != edited) {
    return {};
  }
  workspace.set_stress_findings(*findings);
  return findings->empty() ? "The stress test found no fault"
                           : QString("The stress test found %1 %2")
                                 .arg(findings->size())
                                 .arg(findings->size() == 1 ? "fault" : "faults");
}

}  // namespace flounce::editor
