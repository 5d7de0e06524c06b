#include "cli_support/tracker_text.hpp"

#include <fmt/core.h>

#include "cli_support/console.hpp"

namespace flounce::cli {

Diagnostics of_vmc_option(Diagnostics diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.path = diagnostic.path.empty() ? "--vmc" : diagnostic.path;
  }
  return diagnostics;
}

std::string tracker_summary(const VmcStatus& status) {
  return fmt::format("{}, with {} and {}", counted(status.packets, "packet"),
                     counted(status.bad, "bad message"), counted(status.gaps, "dropout"));
}

}  // namespace flounce::cli
