#include <algorithm>
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "json_output.hpp"

namespace flounce::cli {

ExitStatus check(const CheckOptions& options) {
  const Diagnostics diagnostics = load_input(options.input, options.input_options).diagnostics;
  const bool passed = print_diagnostics(diagnostics);
  if (options.json) {
    std::cout << check_json(diagnostics);
  } else {
    const auto errors = static_cast<std::size_t>(
        std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity));
    std::cout << printable(options.input.string()) << ": "
              << (diagnostics.empty() ? "ok"
                                      : counted(errors, "error") + ", " +
                                            counted(diagnostics.size() - errors, "warning"))
              << '\n';
  }
  return passed ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace flounce::cli
