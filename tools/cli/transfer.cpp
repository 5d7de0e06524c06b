#include "flounce/transfer.hpp"

#include "cli_support/console.hpp"
#include "commands.hpp"
#include "flounce/rebase.hpp"
#include "rig_output.hpp"

namespace flounce::cli {

ExitStatus transfer(const TransferCommand& command) {
  const Result<LoadedScene> scene = load_input(command.input, command.input_options);
  Result<ModelFile> target = load_model(command.target);
  Diagnostics found = scene.diagnostics;
  found.append(target.diagnostics);
  if (scene && scene->roles.size() != 1) {
    found.add({.file = command.input.string(),
               .path = "characters",
               .message = "transfer takes one character; give its rig or its model"});
  }
  if (!print_diagnostics(found)) {
    return ExitStatus::failed;
  }
  const Avatar& source = scene->roles.front().avatar->own();
  const RigOptions output{command.target, command.output, command.force, scene->files,
                          source.rig_path};
  if (!print_diagnostics(check_rig_output(*target, output))) {
    return ExitStatus::failed;
  }
  Result<TransferredRig> carried = transfer_rig(source.blueprint, *source.model_file, *target);
  if (carried.value) {
    print_findings(carried->findings, output);
  }
  if (!print_diagnostics(about(command.target, carried.diagnostics))) {
    return ExitStatus::failed;
  }
  if (carried->rig.model_scale) {
    target = load_model(command.target, {.model_scale = carried->rig.model_scale});
    if (!target) {
      print_diagnostics(target.diagnostics);
      return ExitStatus::failed;
    }
  }
  rebase_paths(carried->rig, source.rig_path, command.output);
  return save_rig(carried->rig, *target, output);
}

}  // namespace flounce::cli
