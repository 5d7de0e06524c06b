#include "window/fit_action.hpp"

#include <QDialogButtonBox>
#include <QPushButton>
#include <algorithm>
#include <numeric>

#include "cli_support/threads.hpp"
#include "flounce/autorig.hpp"
#include "flounce/fit.hpp"
#include "panels/look.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/progress_dialog.hpp"
#include "window/report_dialog.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

struct FitOutcome {
  Result<FittedRig> fitted;
  ClipClipping before;
  ClipClipping after;                    ///< On the same triangles.
  std::optional<double> as_plain_vrm{};  ///< The clipping of the first rig, were it exported; m.
};

/// Whether nobody has tuned what the auto-rig made, so that the fit may change how it moves.
bool is_starter(const ModelFile& file, const Rig& rig) {
  const Rig made = autorig(file, {.model_scale = rig.model_scale, .humanoid = rig.humanoid}).rig;
  return rig.cloths.empty() && rig.tissues.empty() && rig.body_chains.empty() &&
         rig.constraints.empty() && rig.strands == made.strands && rig.bodies == made.bodies;
}

FitOutcome fit_and_measure(const LoadedScene& scene, const Clips& clips, bool for_vrm,
                           const Progress& tell) {
  constexpr double measuring = 0.05;  // Of the time, for each rig that is measured.
  const auto part = [&](double start, double size) {
    return [=, &tell](double fraction) { return tell(start + size * fraction); };
  };
  const Avatar& avatar = scene.roles.front().avatar->own();
  const ModelFile& file = *avatar.model_file;
  const ClippingOptions trials{.solver = scene.solver,
                               .ground = scene.scene.environment.ground,
                               .reference = avatar.blueprint,
                               .parallel_for = cli::make_parallel_for(cli::thread_count(0))};
  FitOptions options{.solver = trials.solver,
                     .ground = trials.ground,
                     .is_starter = is_starter(file, avatar.rig_file.rig),
                     .parallel_for = trials.parallel_for,
                     .for_vrm = for_vrm};
  options.generations = options.is_starter ? starter_generations : options.generations;
  FitOutcome outcome{
      fit_rig(file, avatar.rig_file.rig, clips, options, part(0.0, 1.0 - 4.0 * measuring))};
  const auto measure = [&](const Blueprint& rig, double start) {
    return measure_clipping(rig, clips, trials, part(start, measuring))
        .value_or(ClippingReport())
        .all;
  };
  if (outcome.fitted && outcome.fitted->rig != avatar.rig_file.rig) {
    options.searches = false;
    if (const Result<FittedRig> plain = for_vrm ? fit_rig(file, avatar.rig_file.rig, clips, options,
                                                          part(1.0 - 4.0 * measuring, measuring))
                                                : Result<FittedRig>()) {
      outcome.as_plain_vrm =
          measure(*compile(plain->rig, file.model), 1.0 - 3.0 * measuring).whole.clipping;
    }
    outcome.before = measure(avatar.blueprint, 1.0 - 2.0 * measuring);
    outcome.after = measure(*compile(outcome.fitted->rig, file.model), 1.0 - measuring);
  }
  return outcome;
}

/// The whole, and then the parts from the worst.
QList<QStringList> rows_of(const FitOutcome& outcome) {
  const auto row = [](const QString& name, const ClippingFigures& old, const ClippingFigures& now) {
    return QStringList{name, millimetres(old.clipping), millimetres(now.clipping),
                       millimetres(old.swing), millimetres(now.swing)};
  };
  const std::vector<PartClipping>& parts = outcome.before.parts;
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t part) { return parts[part].figures.clipping; });
  QList<QStringList> rows{row("All", outcome.before.whole, outcome.after.whole)};
  for (const std::size_t part : order) {
    rows += row(qt_text(parts[part].name), parts[part].figures, outcome.after.parts[part].figures);
  }
  return rows;
}

QString headline_of(const FitOutcome& outcome) {
  const QString before = millimetres(outcome.before.whole.clipping);
  const QString after = millimetres(outcome.after.whole.clipping);
  const QString as_vrm = millimetres(outcome.as_plain_vrm.value_or(outcome.before.whole.clipping));
  return as_vrm == before
             ? QString("Clipping went from %1 to %2 mm.").arg(before, after)
             : QString("As a VRM, clipping went from %1 to %2 mm. In Flounce alone it was %3 mm.")
                   .arg(as_vrm, after, before);
}

/// The fit is the last step of the document. Gives whether it is still there.
bool review(QWidget* window, Workspace& workspace, const FitOutcome& outcome) {
  ReportDialog report(window, "Fit", headline_of(outcome));
  report.add_table({"Means, in mm", "Clipping before", "After", "Swing before", "After"},
                   rows_of(outcome));
  QStringList changes;
  for (const std::string& change : describe(*outcome.fitted)) {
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
  bool is_kept = true;
  QObject::connect(&report.buttons(), &QDialogButtonBox::rejected, [&] { is_kept = false; });
  std::ignore = report.ask("Keep", "Undo");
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
  FitOutcome outcome;
  const auto work = [&](const Progress& tell) {
    outcome = fit_and_measure(scene, clips, target == 1, tell);
  };
  // A text editor can change the rig meanwhile.
  if (!target || !run_behind_progress(window, "Fit", "Trying changes to the rig…", work) ||
      workspace.rig() != edited) {
    return {};
  }
  if (!outcome.fitted) {
    show_failure(window, "Could not fit the rig.", outcome.fitted.diagnostics);
    return {};
  }
  if (outcome.fitted->rig == edited) {
    show_news(window, "No change was worth making.", "Nothing that was tried clips much less.");
    return {};
  }
  workspace.edit("Fit", [&](Rig& rig) { rig = outcome.fitted->rig; });
  return review(window, workspace, outcome) ? "Fitted. Undo takes it back."
                                            : "The fit is undone. Redo brings it back.";
}

}  // namespace flounce::editor
