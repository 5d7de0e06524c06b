#include "window/vrm_export_action.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>

#include "cli_support/threads.hpp"
#include "flounce/export.hpp"
#include "flounce/files.hpp"
#include "panels/look.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/progress_dialog.hpp"
#include "window/report_dialog.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

/// One of VRM 1.0's terms, with its values from the strictest, in words and as the file has them.
struct TermChoice {
  const char* label;
  const char* name;
  std::vector<std::pair<const char*, const char*>> values;
};

std::vector<TermChoice> term_choices() {
  return {{"&Worn by",
           "avatarPermission",
           {{"Its author alone", "onlyAuthor"},
            {"Those who are licensed", "onlySeparatelyLicensedPerson"},
            {"Anyone", "everyone"}}},
          {"&Profit",
           "commercialUsage",
           {{"None", "personalNonProfit"},
            {"For people", "personalProfit"},
            {"For people and companies", "corporation"}}},
          {"&Changes",
           "modification",
           {{"Forbidden", "prohibited"},
            {"Allowed", "allowModification"},
            {"Allowed, and may be shared", "allowModificationRedistribution"}}},
          {"&Sharing", "allowRedistribution", {{"Forbidden", "false"}, {"Allowed", "true"}}}};
}

/// For a model that is not yet a VRM.
std::optional<ExportOptions> ask_licence(QWidget* window, const Avatar& avatar) {
  const Licence& own = avatar.model_file->licence;
  QDialog dialog(window);
  dialog.setWindowTitle("Make a VRM");
  dialog.setMinimumWidth(420);
  auto* form = new QFormLayout(&dialog);
  form->addRow(plain_label("The model's own terms still bind you.", true));
  auto* author = new QLineEdit(own.authors.empty() ? "" : qt_text(own.authors.front()));
  author->setPlaceholderText("A VRM must name one");
  auto* title =
      new QLineEdit(own.title.empty() ? text_of(avatar.model_path.stem()) : qt_text(own.title));
  form->addRow("&Author", author);
  form->addRow("&Title", title);
  std::map<std::string, const QComboBox*> terms;
  for (const auto& [label, name, values] : term_choices()) {
    auto* choice = new QComboBox;
    for (const auto& [words, value] : values) {
      choice->addItem(words, value);
    }
    form->addRow(label, choice);
    terms[name] = choice;
  }
  const QLineEdit* folder = add_allowed_folder(*form);
  QPushButton* ok = add_ok_and_cancel(dialog, *form);
  const auto check = [&] { ok->setEnabled(!author->text().trimmed().isEmpty()); };
  QObject::connect(author, &QLineEdit::textChanged, ok, check);
  check();
  if (dialog.exec() != QDialog::Accepted) {
    return std::nullopt;
  }
  ExportOptions options{{title->text().toStdString(), {author->text().trimmed().toStdString()}}};
  for (const auto& [name, choice] : terms) {
    options.licence.terms.push_back({name, choice->currentData().toString().toStdString()});
  }
  options.allowed_folders = folders_in(*folder);
  return options;
}

bool confirm_losses(QWidget* window, Result<ExportedVrm>& vrm) {
  ReportDialog report(window, "Export VRM",
                      QString("VRM %1, with %2 springs and %3 colliders. %4")
                          .arg(qt_text(vrm->version))
                          .arg(vrm->springs)
                          .arg(vrm->colliders)
                          .arg(vrm->losses.empty() ? "Nothing is lost." : "Some of it is lost."));
  QStringList losses;
  for (const VrmLoss& loss : vrm->losses) {
    losses += qt_text(to_string(loss));
  }
  report.add_notes("What is lost", losses);
  const auto row = [](const QString& name, const Deviation& own) {
    return QStringList{name, millimetres(own.mean), millimetres(own.worst), millimetres(own.swing)};
  };
  std::ranges::stable_sort(vrm->parts, std::greater(),
                           [](const PartDeviation& part) { return part.deviation.mean; });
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
  return report.ask("Save…", "Cancel");
}

Diagnostics write_vrm(const std::filesystem::path& path, const LoadedScene& scene,
                      const std::string& bytes) {
  if (Diagnostics refusal = check_export_path(path, scene.files); !refusal.empty()) {
    return refusal;
  }
  Result<OutputFile> file = OutputFile::open(path);
  if (!file) {
    return file.diagnostics;
  }
  file->write(bytes);
  return file->commit();
}

}  // namespace

QString export_open_rig(QWidget* window, Workspace& workspace) {
  if (workspace.problems().has_errors()) {
    return "Fix the errors before an export";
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
  std::filesystem::path path = avatar.model_path;
  path.replace_filename(path.stem().string() + "-springs.vrm");
  while (!(path = ask_to_write(window, "Export VRM", path, "vrm")).empty()) {
    const Diagnostics found = write_vrm(path, scene, vrm->bytes);
    if (!found.has_errors()) {
      return "Exported " + text_of(path);
    }
    show_failure(window, "Could not save it there. Choose another name.", found);
  }
  return {};
}

}  // namespace flounce::editor
