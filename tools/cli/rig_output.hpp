#pragma once

#include <ostream>
#include <string>

#include "commands.hpp"

namespace flounce::cli {

/// Such as "4 bodies, 3 strands".
[[nodiscard]] std::string contents_of(const Rig& rig);

/// Prints a line for each, where it will not mix with a piped rig. Gives that stream.
std::ostream& print_findings(std::span<const std::string> findings, const RigOptions& options);

/// Finds, before long work, what save_rig would surely refuse. `source` is a rig that the new one
/// is made from.
[[nodiscard]] Diagnostics check_rig_output(const ModelFile& model, const RigOptions& options,
                                           const std::filesystem::path& source = {});

/// Compiles a rig that was made for a model, names the model in it, writes it whole or not at all,
/// and says so. A file that holds something else stays unless forced, and the model's own always
/// do.
[[nodiscard]] ExitStatus save_rig(Rig rig, const ModelFile& model, const RigOptions& options);

}  // namespace flounce::cli
