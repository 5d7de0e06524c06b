#include "window/vrm_export_action.hpp"

#include "cli_support/threads.hpp"
#include "document/paths.hpp"
#include "flounce/export.hpp"
#include "panels/look.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/licence_dialog.hpp"
#include "window/progress_dialog.hpp"
#include "window/report_dialog.hpp"
#include "window/rig_check.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

bool confirm_losses(QWidget* window, const Result<ExportedVrm>& vrm) {
  ReportDialog report(
      window, "Export VRM",
      QString("VRM %1, with %2 springs and %3 colliders. %4")
          .arg(qt_text(vrm->version))
          .arg(vrm->springs)
          .arg(vrm->colliders)
          .arg(vrm->losses.empty() ? "Nothing is lost." : "Not all of it carries over."));
  QStringList losses;
  for (const VrmLoss& loss : vrm->losses) {
    losses += qt_text(to_string(loss));
  }
  report.add_notes("What is lost", losses);
  const auto row = [](const QString& name, const Deviation& own) {
    return QStringList{name, millimetres(own.mean), millimetres(own.worst), millimetres(own.swing)};
  };
  QList<QStringList> rows{row("All", vrm->deviation)};
  for (const PartDeviation& part : vrm->parts) {
    rows += row(qt_text(part.name), part.deviation);
  }
  if (!vrm->parts.empty()) {
    report.add_table({"From the rig's motion, in mm", "Mean", "Worst", "With no physics"}, rows);
  }
  QStringList warnings;
  for (const Diagnostic& warning : vrm.diagnostics) {
    warnings += qt_text(warning.message);
  }
  report.add_notes("Warnings", warnings);
  return report.ask("Save…", "Cancel").value_or(false);
}

}  // namespace

QString export_open_rig(QWidget* window, Workspace& workspace) {
  if (!check_rig_stands_alone(window, workspace, "It cannot be exported as it is.")) {
    return {};
  }
  const LoadedScene scene = workspace.session().playback().scene();
  const Avatar& avatar = *scene.roles.front().avatar;
  std::optional<ExportOptions> options =
      avatar.model_file->humanoid.empty() ? ask_licence(window, avatar) : ExportOptions();
  if (!options) {
    return {};
  }
  options->clips = workspace.session().trial_clips();
  options->solver = scene.solver;
  options->ground = scene.scene.environment.ground;
  options->parallel_for = cli::make_parallel_for(cli::thread_count(0));
  Result<ExportedVrm> vrm;
  if (!run_behind_progress(
          window, "Export VRM", "Making spring bones of the rig…",
          [&](const Progress& tell) { vrm = export_vrm(avatar, *options, tell); })) {
    return {};
  }
  if (!vrm) {
    show_failure(window, "Could not make a VRM.", vrm.diagnostics);
    return {};
  }
  if (!confirm_losses(window, vrm)) {
    return {};
  }
  // Beside a model's rig, a VRM of the same name would be played with that and not its springs.
  const std::filesystem::path suggestion =
      (avatar.model_path.parent_path() / avatar.model_path.stem()).concat("-springs.vrm");
  for (std::filesystem::path path;
       !(path = ask_to_write(window, "Export VRM", suggestion, "vrm")).empty();) {
    Diagnostics found = check_export_path(path, scene.files);
    found = found.empty() ? write_whole(path, vrm->bytes) : found;
    if (!found.has_errors()) {
      return "Exported " + text_of(path);
    }
    show_failure(window, "Could not save it there. Choose another name.", found);
  }
  return {};
}

}  // namespace flounce::editor
