#include "flounce/export.hpp"

#include <fmt/core.h>

#include <iostream>

#include "cli_support/outputs.hpp"
#include "progress_bar.hpp"
#include "trials.hpp"

namespace flounce::cli {
namespace {

Result<Output> open_exported_file(const ExportCommand& command, const LoadedScene& scene) {
  const std::filesystem::path& path = command.output;
  std::error_code absent;
  Diagnostics refusal;
  if (!is_standard_output(path) && !std::filesystem::is_other(path, absent)) {
    refusal = check_export_path(path, scene.files, command.force);
  }
  for (Diagnostic& diagnostic : refusal) {
    diagnostic.message += check_export_path(path, scene.files, true).empty() ? force_hint : "";
  }
  return refusal.empty() ? Output::open_checked(path) : Result<Output>{std::nullopt, refusal};
}

/// The library names its own options, and here they are the command line's.
Diagnostics with_export_options(Diagnostics diagnostics) {
  const std::map<std::string, std::string> options{
      {"allowedFolders", "--allow-folder"}, {"authors", "--author"}, {"terms", "--term"}};
  for (Diagnostic& diagnostic : diagnostics) {
    if (const auto option = options.find(diagnostic.path); option != options.end()) {
      diagnostic.path = option->second;
    }
  }
  return diagnostics;
}

Diagnostics as_warnings(std::span<const VrmLoss> losses, const std::filesystem::path& output) {
  Diagnostics warnings;
  for (const VrmLoss& loss : losses) {
    warnings.add(
        {.severity = Severity::warning, .file = output.string(), .message = to_string(loss)});
  }
  return warnings;
}

void print_deviation(ExportedVrm& vrm, std::ostream& out) {
  constexpr std::size_t most_parts = 6;
  constexpr double unseen = 5e-5;  // m.
  const auto print = [&](const Deviation& own, const std::string& label) {
    out << fmt::format("{:10.1f}{:11.1f}{:16.1f}  {}\n", own.mean * 1e3, own.worst * 1e3,
                       own.swing * 1e3, label);
  };
  out << "How far its skin moves from the rig's, in mm:\n      mean      worst  with no physics\n";
  print(vrm.deviation, "all");
  std::ranges::stable_sort(vrm.parts, std::greater(),
                           [](const PartDeviation& part) { return part.deviation.mean; });
  for (const PartDeviation& part :
       std::span(vrm.parts).first(std::min(vrm.parts.size(), most_parts))) {
    if (part.deviation.mean >= unseen) {
      print(part.deviation, '"' + printable(part.name) + '"');
    }
  }
}

void print_export(ExportedVrm& vrm, const std::filesystem::path& output, std::ostream& out) {
  if (!vrm.parts.empty()) {
    print_deviation(vrm, out);
  }
  out << printable(output.string()) << ": " << (vrm.converted ? "a new VRM " : "VRM ")
      << vrm.version << ", with " << counted(vrm.springs, "spring") << " and "
      << counted(vrm.colliders, "collider") << "; "
      << rounded(static_cast<double>(vrm.bytes.size()) / 1e6) << " MB"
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
  Result<Output> output = open_exported_file(command, scene);
  if (!print_diagnostics(output.diagnostics)) {
    return ExitStatus::failed;
  }
  const ClippingOptions trials = clipping_options(scene, command.threads);
  const ExportOptions options{command.licence, clips_of(*scenes, 0),    trials.solver,
                              trials.ground,   command.allowed_folders, trials.parallel_for};
  Result<ExportedVrm> vrm = [&] {
    ProgressBar bar(!command.quiet);
    return export_vrm(*scene.roles.front().avatar, options, [&](double fraction) {
      bar.show(fraction);
      return !InterruptGuard::interrupted();
    });
  }();
  if (InterruptGuard::interrupted() ||
      !print_diagnostics(with_export_options(vrm.diagnostics), !command.quiet) || !vrm) {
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
