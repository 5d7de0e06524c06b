#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "cli_support/console.hpp"
#include "commands.hpp"
#include "flounce/stress.hpp"
#include "json_output.hpp"
#include "progress_bar.hpp"

namespace flounce::cli {
namespace {

Diagnostics stress_with_progress(const LoadedScene& scene) {
  ProgressBar bar(true);
  const auto show = [&](double fraction) {
    bar.show(fraction);
    return true;
  };
  return stress_scene(scene, show).value_or(Diagnostics());
}

}  // namespace

ExitStatus check(const CheckOptions& options) {
  Result<LoadedScene> loaded = load_input(options.input, options.input_options);
  Diagnostics& diagnostics = loaded.diagnostics;
  if (options.stress && loaded) {
    diagnostics.append(stress_with_progress(*loaded));
  }
  const bool passed = print_diagnostics(diagnostics);
  if (options.json) {
    std::cout << check_json(diagnostics);
  } else {
    const auto errors = static_cast<std::size_t>(
        std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity));
    std::cout << printable(options.input.string()) << ": "
              << (diagnostics.empty()
                      ? "ok"
                      : fmt::format("{}, {}", counted(errors, "error"),
                                    counted(diagnostics.size() - errors, "warning")))
              << '\n';
  }
  return passed ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace flounce::cli
