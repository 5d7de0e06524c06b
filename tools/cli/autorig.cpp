#include "flounce/autorig.hpp"

#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/threads.hpp"
#include "commands.hpp"
#include "flounce/fit.hpp"
#include "progress_bar.hpp"
#include "rig_output.hpp"

namespace flounce::cli {
namespace {

/// A starter with errors is left for save_rig to report.
Rig fit_starter(const Rig& starter, const ModelFile& as_loaded, const AutoRigOptions& options) {
  const std::optional<ModelFile> file =
      starter.model_scale ? load_model(options.model, {.model_scale = starter.model_scale}).value
                          : as_loaded;
  if (!file) {
    return starter;
  }
  const Result<FittedRig> fitted =
      fit_rig(*file, starter, trial_clips(*file, starter),
              {.cloth = options.cloth,
               .is_starter = true,
               .generations = starter_generations,
               .parallel_for = make_parallel_for(thread_count(options.threads)),
               .for_vrm = options.for_vrm,
               .searches = options.fit},
              ProgressBar(true).callback());
  if (!fitted) {
    return starter;
  }
  print_findings(describe(*fitted), options);
  return fitted->rig;
}

}  // namespace

ExitStatus make_autorig(const AutoRigOptions& options) {
  const Result<ModelFile> file = load_model(options.model);
  if (!print_diagnostics(file.diagnostics) ||
      !print_diagnostics(check_rig_output(*file, options))) {
    return ExitStatus::failed;
  }
  const AutoRig made = autorig(*file);
  std::ostream& out = print_findings(made.findings, options);
  if (!file->embedded_rig.strands.empty() || !file->embedded_rig.bodies.empty()) {
    out << "The model has " << file->embedded_physics
        << " of its own, which this rig replaces; flounce import keeps them.\n";
  }
  return save_rig(options.fit || options.for_vrm ? fit_starter(made.rig, *file, options) : made.rig,
                  *file, options);
}

}  // namespace flounce::cli
