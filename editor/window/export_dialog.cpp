#include "window/export_dialog.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

#include "flounce/bake.hpp"
#include "flounce/files.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/progress_dialog.hpp"

namespace flounce::editor {
namespace {

QDoubleSpinBox* export_number(const char* name, double value, double least, double most,
                              int decimals, const QString& unit) {
  auto* box = new QDoubleSpinBox;
  box->setObjectName(name);
  box->setDecimals(decimals);
  box->setRange(least, most);
  box->setSuffix(unit);
  box->setValue(value);
  return box;
}

std::optional<BakeOptions> ask_bake_options(QWidget* window, const LoadedScene& scene) {
  constexpr double millimetre = 0.001;
  BakeOptions options{.character = 0};
  QDialog dialog(window);
  dialog.setWindowTitle("Export the motion as glTF");
  auto* name = new QLineEdit;
  name->setPlaceholderText("After the clip");
  auto* loop = new QCheckBox("Settle, and make one seamless cycle");
  loop->setObjectName("loop");
  auto* duration = export_number("duration", bake_duration(scene), 0.0, 1e5, 3, " s");
  auto* rate = export_number("fps", options.fps, 1.0, 1000.0, 2, " a second");
  auto* error = export_number("error", options.vertex_error / millimetre, 0.01, 100.0, 2, " mm");
  error->setToolTip("How far baked tissue and cloth may stray. Less takes more morph targets.");
  auto* form = new QFormLayout(&dialog);
  form->addRow("&Name", name);
  form->addRow("&Loop", loop);
  form->addRow("&Duration", duration);
  form->addRow("&Keys", rate);
  form->addRow("&Vertex error", error);
  const QLineEdit* folder = add_allowed_folder(*form);
  add_ok_and_cancel(dialog, *form);

  double suggested = duration->value();
  QObject::connect(loop, &QCheckBox::toggled, &dialog, [&](bool on) {
    duration->setValue(on ? loop_duration(scene, 0) : bake_duration(scene));
    suggested = duration->value();
  });
  if (dialog.exec() != QDialog::Accepted) {
    return std::nullopt;
  }
  options.name = name->text().toStdString();
  options.loop = loop->isChecked();
  options.fps = rate->value();
  options.vertex_error = error->value() * millimetre;
  options.allowed_folders = folders_in(*folder);
  if (duration->value() != suggested) {  // The box shows the suggestion rounded.
    options.duration = duration->value();
  }
  return options;
}

Result<BakedFile> bake_behind_progress(QWidget* window, LoadedScene scene,
                                       const BakeOptions& options) {
  Result<BakedFile> baked;
  const bool finished = run_behind_progress(window, "Export", "Baking…", [&](const Progress& tell) {
    Result<Bake> job = Bake::prepare(std::move(scene), options);
    if (job) {
      baked = job->run({.progress = tell});
    }
    job.diagnostics.append(baked.diagnostics);
    baked.diagnostics = job.diagnostics;
  });
  return finished ? std::move(baked) : Result<BakedFile>();
}

}  // namespace

QString export_animation(QWidget* window, Workspace& workspace) {
  LoadedScene scene = workspace.session().playback().scene();
  const std::optional<BakeOptions> options = ask_bake_options(window, scene);
  if (!options) {
    return {};
  }
  const std::filesystem::path model = workspace.document().model_file();
  const bool is_vrm = text_of(model).endsWith(".vrm", Qt::CaseInsensitive) &&
                      check_bake_path(model, scene, true, options->character).empty();
  const std::string suffix = is_vrm ? "vrm" : "glb";
  const std::filesystem::path path = ask_to_write(
      window, "Export", model.parent_path() / (model.stem().string() + "-baked." + suffix),
      QString::fromStdString(suffix));
  if (path.empty()) {
    return {};
  }
  const auto failed = [&](const Diagnostics& found) {
    if (found.has_errors()) {
      show_failure(window, "Could not export.", found);
    }
    return found.has_errors();
  };
  if (failed(check_bake_path(path, scene, false, options->character))) {
    return {};
  }
  Result<OutputFile> file = OutputFile::open(path);
  if (failed(file.diagnostics)) {
    return {};
  }
  const Result<BakedFile> baked = bake_behind_progress(window, std::move(scene), *options);
  if (failed(baked.diagnostics) || !baked) {
    return {};
  }
  file->write(baked->glb);
  if (failed(file->commit())) {
    return {};
  }
  if (!baked.diagnostics.empty()) {
    show_failure(window, "Exported, with warnings.", baked.diagnostics);
  }
  return "Exported \"" + QString::fromStdString(baked->name) + "\" to " + text_of(path);
}

}  // namespace flounce::editor
