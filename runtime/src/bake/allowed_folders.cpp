#include "bake/allowed_folders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

/// With no links and no dots; empty if there is no such file.
fs::path real_path(const fs::path& path) {
  std::error_code absent;
  return fs::canonical(path, absent);
}

bool lies_under(const fs::path& file, const fs::path& folder) {
  const fs::path inner = real_path(file);
  const fs::path outer = real_path(folder);
  return !outer.empty() && std::ranges::mismatch(outer, inner).in1 == outer.end();
}

}  // namespace

AllowedFolders::AllowedFolders(const fs::path& owner, std::span<const fs::path> given)
    : owner_(owner), given_(given.begin(), given.end()) {}

bool AllowedFolders::forbid(const fs::path& file) const {
  std::error_code absent;
  const bool is_own = !owner_.empty() && lies_under(file, owner_.parent_path() / ".");
  return fs::exists(file, absent) && !is_own && !were_given_for(file);
}

bool AllowedFolders::were_given_for(const fs::path& file) const {
  return std::ranges::any_of(given_,
                             [&](const fs::path& folder) { return lies_under(file, folder); });
}

std::string AllowedFolders::explain(const fs::path& file) const {
  return fmt::format("it lies outside the folder of {}; to copy it, allow {}",
                     owner_.empty() ? "the model" : in_quotes(to_utf8(owner_.filename())),
                     in_quotes(to_utf8(real_path(file).parent_path())));
}

void check_allowed_folders(std::span<const fs::path> folders, Diagnostics& diagnostics) {
  for (const fs::path& folder : folders) {
    if (std::error_code absent; !fs::is_directory(folder, absent)) {
      diagnostics.error(allowed_folders_path, "no folder " + in_quotes(to_utf8(folder)));
    }
  }
}

void check_side_files(const fs::path& owner, std::span<const fs::path> files,
                      std::span<const fs::path> allowed, Diagnostics& diagnostics) {
  const AllowedFolders folders(owner, allowed);
  for (const fs::path& file : std::set(files.begin(), files.end())) {
    if (folders.forbid(file)) {
      diagnostics.add(
          {.file = to_utf8(owner),
           .path = allowed_folders_path,
           .message = fmt::format("it reads {}, but {}", in_quotes(to_utf8(file.filename())),
                                  folders.explain(file))});
    }
  }
}

void warn_held_back(const std::string& what, const std::string& cause, Diagnostics& diagnostics) {
  diagnostics.warning(allowed_folders_path, fmt::format("{} is held back: {}", what, cause));
}

}  // namespace flounce
