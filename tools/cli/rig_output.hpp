#pragma once

#include <ostream>
#include <string>

#include "commands.hpp"

namespace flounce::cli {

/// Such as "4 bodies, 3 strands".
[[nodiscard]] std::string contents_of(const Rig& rig);

/// Prints a line for each, where it will not mix with a piped rig. Gives that stream.
std::ostream& print_findings(std::span<const std::string> findings, const RigOptions& options);

/// Names the file in each diagnostic.
[[nodiscard]] Diagnostics about(const std::filesystem::path& file, Diagnostics found);

/// Finds, before long work, what save_rig would surely refuse.
[[nodiscard]] Diagnostics check_rig_output(const ModelFile& model, const RigOptions& options);

/// Compiles a rig that was made for a model, names the model in it, writes it whole or not at all,
/// and says so. A file that holds something else stays unless forced, and inputs always do.
[[nodiscard]] ExitStatus save_rig(Rig rig, const ModelFile& model, const RigOptions& options);

}  // namespace flounce::cli
