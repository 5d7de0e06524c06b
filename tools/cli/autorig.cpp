#include "flounce/autorig.hpp"

#include <iostream>

#include "cli_support/console.hpp"
#include "commands.hpp"
#include "rig_output.hpp"

namespace flounce::cli {

ExitStatus make_autorig(const RigOptions& options) {
  const Result<ModelFile> file = load_model(options.model);
  if (!print_diagnostics(file.diagnostics)) {
    return ExitStatus::failed;
  }
  const AutoRig made = autorig(*file);
  std::ostream& out = options.output == "-" ? std::cerr : std::cout;
  for (const std::string& finding : made.findings) {
    out << printable(finding) << '\n';
  }
  if (!file->embedded_rig.strands.empty() || !file->embedded_rig.bodies.empty()) {
    out << "The model has " << file->embedded_physics
        << " of its own, which this rig replaces; flounce import keeps them.\n";
  }
  return save_rig(made.rig, *file, options);
}

}  // namespace flounce::cli
