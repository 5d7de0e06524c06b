#include "flounce/export.hpp"

#include <fmt/core.h>

#include <iostream>

#include "glb_output.hpp"
#include "progress_bar.hpp"
#include "trials.hpp"

namespace flounce::cli {
namespace {

Diagnostics as_warnings(std::span<const VrmLoss> losses, const std::filesystem::path& output) {
  Diagnostics warnings;
  for (const VrmLoss& loss : losses) {
    warnings.add(
        {.severity = Severity::warning, .file = output.string(), .message = to_string(loss)});
  }
  return warnings;
}

void print_deviation(const ExportedVrm& vrm, std::ostream& out) {
  constexpr std::size_t most_parts = 6;
  constexpr double unseen = 5e-5;  // m.
  const auto print = [&](const Deviation& own, const std::string& label) {
    out << fmt::format("{:10.1f}{:11.1f}{:16.1f}  {}\n", own.mean * 1e3, own.worst * 1e3,
                       own.swing * 1e3, label);
  };
  out << "How far its skin moves from the rig's, in mm:\n      mean      worst  with no physics\n";
  print(vrm.deviation, "all");
  for (const PartDeviation& part :
       std::span(vrm.parts).first(std::min(vrm.parts.size(), most_parts))) {
    if (part.deviation.mean >= unseen) {
      print(part.deviation, '"' + printable(part.name) + '"');
    }
  }
}

void print_export(const ExportedVrm& vrm, const std::filesystem::path& output, std::ostream& out) {
  if (!vrm.parts.empty()) {
    print_deviation(vrm, out);
  }
  out << printable(output.string()) << ": " << (vrm.converted ? "a new VRM " : "VRM ")
      << vrm.version << ", with " << counted(vrm.springs, "spring") << " and "
      << counted(vrm.colliders, "collider") << "; " << megabytes_of(vrm.bytes)
      << (vrm.losses.empty() ? "; nothing is lost\n" : "\n");
  const std::filesystem::path rig = std::filesystem::path(output).replace_extension(".rig.json");
  if (std::error_code absent; !is_standard_output(output) && exists(rig, absent)) {
    out << printable(rig.string())
        << " lies beside it, so Flounce plays that rig in place of these springs.\n";
  }
}

}  // namespace

ExitStatus export_rig(const ExportCommand& command) {
  Result<std::vector<LoadedScene>> scenes = load_trials(command);
  if (scenes && scenes->front().roles.size() != 1) {
    scenes.diagnostics.add({.file = command.input.string(),
                            .message = "a VRM holds one character; give its rig or its model"});
  }
  if (!print_diagnostics(scenes.diagnostics, !command.quiet)) {
    return ExitStatus::failed;
  }
  const LoadedScene& scene = scenes->front();
  const InterruptGuard guard;  // Outlives the unfinished file.
  Result<Output> output = open_glb_output(command.output, command.force, [&](bool force) {
    return check_export_path(command.output, scene.files, force);
  });
  if (!print_diagnostics(output.diagnostics)) {
    return ExitStatus::failed;
  }
  const ClippingOptions trials = clipping_options(scene, command.threads);
  const ExportOptions options{command.licence, clips_of(*scenes, 0),    trials.solver,
                              trials.ground,   command.allowed_folders, trials.parallel_for};
  const Result<ExportedVrm> vrm =
      export_vrm(*scene.roles.front().avatar, options, ProgressBar(!command.quiet).callback());
  if (InterruptGuard::interrupted() ||
      !print_diagnostics(with_option_names(vrm.diagnostics), !command.quiet) || !vrm) {
    return ExitStatus::failed;
  }
  print_diagnostics(as_warnings(vrm->losses, command.output), !command.quiet);
  output->write(vrm->bytes);
  if (!print_diagnostics(output->commit())) {
    return ExitStatus::failed;
  }
  if (!command.quiet) {
    print_export(*vrm, command.output, is_standard_output(command.output) ? std::cerr : std::cout);
  }
  return ExitStatus::done;
}

}  // namespace flounce::cli
