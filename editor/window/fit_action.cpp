#include "window/fit_action.hpp"

#include <QDialogButtonBox>
#include <QPushButton>

#include "cli_support/threads.hpp"
#include "flounce/autorig.hpp"
#include "flounce/fit.hpp"
#include "panels/look.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/progress_dialog.hpp"
#include "window/report_dialog.hpp"
#include "window/rig_check.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

/// Whether nobody has tuned what the auto-rig made, so that the fit may change how it moves.
bool is_starter(const ModelFile& file, const Rig& rig) {
  const Rig made = autorig(file, {.model_scale = rig.model_scale, .humanoid = rig.humanoid}).rig;
  return rig.cloths.empty() && rig.tissues.empty() && rig.body_chains.empty() &&
         rig.constraints == made.constraints && rig.strands == made.strands &&
         rig.bodies == made.bodies;
}

FitOptions fit_options(const LoadedScene& scene, bool for_vrm) {
  const Avatar& avatar = *scene.roles.front().avatar;
  FitOptions options{.solver = scene.solver,
                     .ground = scene.scene.environment.ground,
                     .is_starter = is_starter(*avatar.model_file, avatar.rig_file.rig),
                     .parallel_for = cli::make_parallel_for(cli::thread_count(0)),
                     .for_vrm = for_vrm,
                     .compares = true};
  options.generations = options.is_starter ? starter_generations : options.generations;
  return options;
}

QList<QStringList> rows_of(const FitComparison& comparison) {
  const auto row = [](const QString& name, const BeforeAndAfter& part) {
    return QStringList{name, millimetres(part.before.clipping), millimetres(part.after.clipping),
                       millimetres(part.before.swing), millimetres(part.after.swing)};
  };
  QList<QStringList> rows{row("All", comparison.whole)};
  for (const BeforeAndAfter& part : comparison.parts) {
    rows += row(qt_text(part.name), part);
  }
  return rows;
}

QString headline_of(const FitComparison& comparison) {
  const BeforeAndAfter& whole = comparison.whole;
  const QString before = millimetres(whole.before.clipping);
  const QString after = millimetres(whole.after.clipping);
  const QString as_vrm = millimetres(comparison.plain_vrm_clipping.value_or(whole.before.clipping));
  return as_vrm == before
             ? QString("Clipping went from %1 to %2 mm.").arg(before, after)
             : QString("As a VRM, clipping went from %1 to %2 mm. In Flounce alone it was %3 mm.")
                   .arg(as_vrm, after, before);
}

/// The fit is the last step of the document. Gives whether it is still there.
bool review(QWidget* window, Workspace& workspace, const FittedRig& fitted) {
  ReportDialog report(window, "Fit", headline_of(fitted.comparison));
  report.add_table({"Means, in mm", "Clipping before", "After", "Swing before", "After"},
                   rows_of(fitted.comparison));
  QStringList changes;
  for (const std::string& change : describe(fitted)) {
    changes += qt_text(change);
  }
  report.add_notes("What changed", changes);
  QPushButton* before = report.buttons().addButton("Show &before", QDialogButtonBox::ResetRole);
  before->setCheckable(true);
  QObject::connect(before, &QPushButton::toggled, &report,
                   [&](bool on) { on ? workspace.undo() : workspace.redo(); });
  report.move(window->mapToGlobal(QPoint(window->width() - report.minimumWidth() - 20, 100)));
  workspace.session().playback().set_playing(true);  // A still frame is the same under both.
  // Closing it any other way keeps a result that took minutes.
  const bool is_kept = report.ask("Keep", "Undo").value_or(true);
  before->setChecked(!is_kept);
  return is_kept;
}

}  // namespace

QString fit_open_rig(QWidget* window, Workspace& workspace) {
  if (!check_rig_stands_alone(window, workspace, "It cannot be fitted as it is.")) {
    return {};
  }
  const Rig edited = workspace.rig();
  const LoadedScene scene = workspace.session().playback().scene();
  const Clips clips = workspace.session().trial_clips();
  if (clips.empty()) {
    show_news(window, "It has no motion to be fitted to.",
              "The model is no humanoid and has no clips. Open a motion for it first.");
    return {};
  }
  const std::optional<int> target =
      ask(window, "Where will this rig run?",
          "Fit tries it in many motions, and changes it to clip less. That takes a minute or "
          "more.\n\nFor Flounce, a garment may become cloth. For a VRM, it keeps to what spring "
          "bones can hold, so that an export loses nothing.",
          {"In Flounce", "As a VRM"});
  const Avatar& avatar = *scene.roles.front().avatar;
  const Rig& running = avatar.rig_file.rig;  // As edited, but with its hull files read into points.
  Result<FittedRig> fitted;
  const auto work = [&](const Progress& tell) {
    fitted = fit_rig(*avatar.model_file, running, clips, fit_options(scene, target == 1), tell);
  };
  if (!target || !run_behind_progress(window, "Fit", "Trying changes to the rig…", work)) {
    return {};
  }
  if (workspace.rig() != edited) {
    return "The rig's file changed meanwhile, so the fit is not used.";
  }
  if (!fitted) {
    show_failure(window, "Could not fit the rig.", fitted.diagnostics);
    return {};
  }
  if (fitted->rig == running) {
    show_news(window, "No change was worth making.", "Nothing that was tried clips much less.");
    return {};
  }
  workspace.edit("Fit", [&](Rig& rig) { rig = fitted->rig; });
  return review(window, workspace, *fitted) ? "Fitted. Undo takes it back."
                                            : "The fit is undone. Redo brings it back.";
}

}  // namespace flounce::editor
