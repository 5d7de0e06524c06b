#include "cli_support/console.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iostream>

namespace flounce::cli {

bool print_diagnostics(const Diagnostics& diagnostics, bool with_warnings) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (with_warnings || diagnostic.severity == Severity::error) {
      std::cerr << fmt::format("{}{}\n", diagnostic.file.empty() ? "flounce: " : "",
                               to_string(diagnostic));
    }
  }
  return !diagnostics.has_errors();
}

std::string printable(const std::string& name) { return to_string(Diagnostic{.message = name}); }

std::string counted(std::size_t count, const std::string& one, const std::string& many) {
  return fmt::format("{} {}", count, count == 1 ? one : many.empty() ? one + 's' : many);
}

std::string rounded(double number) {
  return fmt::format("{:.{}g}", number, std::abs(number) < 1e4 ? 4 : 9);
}

}  // namespace flounce::cli
