#include <algorithm>

#include "flounce/files.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

/// The file or folder, or if it is missing, the one beside it whose name differs only in case.
fs::path in_any_case(const fs::path& exact) {
  std::error_code error;
  if (fs::exists(exact, error)) {
    return exact;
  }
  const std::string wanted = lower_case_name(exact);
  const fs::path folder = exact.parent_path();
  std::vector<fs::path> matches;
  for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    if (lower_case_name(entry->path()) == wanted) {
      matches.push_back(folder / entry->path().filename());
    }
  }
  return matches.size() == 1 ? matches.front() : exact;
}

}  // namespace

fs::path resolve_path(const fs::path& naming_file, std::string_view path) {
  std::u8string text(path.begin(), path.end());
  std::ranges::replace(text, u8'\\', u8'/');
  fs::path exact = naming_file.parent_path() / text;
  std::error_code error;
  if (fs::exists(exact, error)) {
    return exact;
  }
  fs::path found = naming_file.parent_path();
  for (const fs::path& part : fs::path(text)) {
    found = in_any_case(found / part);
  }
  return fs::exists(found, error) ? found : exact;
}

fs::path settled(const fs::path& file) {
  std::error_code error;
  const fs::path whole = fs::absolute(file, error);
  const fs::path folder = fs::weakly_canonical(whole.parent_path(), error);
  return error ? whole.lexically_normal() : folder / whole.filename();
}

std::string path_from(const fs::path& naming_file, const fs::path& target) {
  fs::path way = settled(target);
  if (!naming_file.empty()) {
    way = way.lexically_proximate(settled(naming_file).parent_path());
  }
  return to_utf8(way);
}

}  // namespace flounce
