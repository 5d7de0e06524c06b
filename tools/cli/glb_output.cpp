#include "glb_output.hpp"

#include <map>

#include "cli_support/console.hpp"

namespace flounce::cli {

Result<Output> open_glb_output(const std::filesystem::path& path, bool force,
                               const std::function<Diagnostics(bool)>& check) {
  std::error_code absent;
  const bool is_file = !is_standard_output(path) && !std::filesystem::is_other(path, absent);
  Diagnostics refusal = is_file ? check(force) : Diagnostics();
  for (Diagnostic& diagnostic : refusal) {
    diagnostic.message += check(true).empty() ? force_hint : "";
  }
  return refusal.empty() ? Output::open_checked(path) : Result<Output>{std::nullopt, refusal};
}

Diagnostics with_option_names(Diagnostics diagnostics) {
  const std::map<std::string, std::string> options{{"allowedFolders", "--allow-folder"},
                                                   {"authors", "--author"},
                                                   {"character", "--character"},
                                                   {"duration", "--duration"},
                                                   {"terms", "--term"}};
  for (Diagnostic& diagnostic : diagnostics) {
    if (const auto option = options.find(diagnostic.path); option != options.end()) {
      diagnostic.path = option->second;
    }
  }
  return diagnostics;
}

std::string megabytes_of(std::string_view bytes) {
  return rounded(static_cast<double>(bytes.size()) / 1e6) + " MB";
}

}  // namespace flounce::cli
