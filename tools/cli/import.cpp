#include "cli_support/console.hpp"
#include "commands.hpp"
#include "rig_output.hpp"

namespace flounce::cli {

ExitStatus import_physics(const RigOptions& options) {
  Result<ModelFile> file = load_model(options.model);
  if (file) {
    file.diagnostics.append(about(options.model, file->import_warnings));
    if (file->embedded_physics.empty()) {
      file.diagnostics.add({.file = options.model.string(),
                            .message = "holds no physics to import; flounce autorig makes a rig "
                                       "for such a model"});
    }
  }
  return print_diagnostics(file.diagnostics) ? save_rig(file->embedded_rig, *file, options)
                                             : ExitStatus::failed;
}

}  // namespace flounce::cli
