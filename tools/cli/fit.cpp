#include "flounce/fit.hpp"

#include <iostream>

#include "clipping_table.hpp"
#include "flounce/rebase.hpp"
#include "progress_bar.hpp"
#include "rig_output.hpp"
#include "trials.hpp"

namespace flounce::cli {
namespace {

Diagnostics check_fit_input(const FitCommand& command, const LoadedScene& scene,
                            const Clips& clips) {
  Diagnostics found;
  if (scene.roles.size() != 1) {
    found.error("", "fit takes one character; give it the rig that is to be fitted");
  } else if (scene.roles[0].avatar->undressed) {
    found.error("", "fit takes a character without outfits; give it the rig that is to be fitted");
  } else if (clips.empty()) {
    found.error("", "the model is no humanoid and has no clips; give a motion with --clip");
  }
  return about(command.input, found);
}

}  // namespace

ExitStatus fit(const FitCommand& command) {
  const Result<std::vector<LoadedScene>> scenes = load_trials(command);
  if (!print_diagnostics(scenes.diagnostics)) {
    return ExitStatus::failed;
  }
  const Clips clips = scenes->front().roles.empty() ? Clips() : clips_of(*scenes, 0);
  if (!print_diagnostics(check_fit_input(command, scenes->front(), clips))) {
    return ExitStatus::failed;
  }
  const Avatar& avatar = *scenes->front().roles.front().avatar;
  RigOptions output{avatar.model_path, command.output, command.force, {}, avatar.rig_path};
  for (const LoadedScene& scene : *scenes) {
    output.inputs.insert(output.inputs.end(), scene.files.begin(), scene.files.end());
  }
  if (!print_diagnostics(check_rig_output(*avatar.model_file, output))) {
    return ExitStatus::failed;
  }
  const ClippingOptions trials = clipping_options(scenes->front(), command.threads);
  Result<FittedRig> fitted = fit_rig(*avatar.model_file, avatar.rig_file.rig, clips,
                                     {.solver = trials.solver,
                                      .ground = trials.ground,
                                      .cloth = command.cloth,
                                      .parallel_for = trials.parallel_for,
                                      .for_vrm = command.for_vrm,
                                      .compares = true},
                                     ProgressBar(true).callback());
  if (!print_diagnostics(fitted.diagnostics)) {
    return ExitStatus::failed;
  }
  std::ostream& out = print_findings(describe(*fitted), output);
  if (fitted->changes.empty() && fitted->losses.empty()) {
    out << "No change was worth making.\n";
  }
  print_comparison(fitted->comparison, out);
  rebase_paths(fitted->rig, avatar.rig_path, command.output);
  return save_rig(fitted->rig, *avatar.model_file, output);
}

}  // namespace flounce::cli
