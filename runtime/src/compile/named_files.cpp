#include "compile/named_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "flounce/files.hpp"
#include "flounce/hull_file.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_beside(const fs::path& file) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(file.parent_path() / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(to_utf8(entry->path().filename()));
  }
  std::ranges::sort(names);  // A folder lists its files in any order.
  return names;
}

}  // namespace

std::string why_missing(const fs::path& file, NamedBy named_by) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    return in_quotes(to_utf8(file)) + " is a folder, not a file";
  }
  if (named_by == NamedBy::file && fs::is_other(file, ignored)) {
    return in_quotes(to_utf8(file)) + " is a pipe or a device, not a file";
  }
  if (!fs::exists(file, ignored)) {
    return fmt::format("no file {}{}", in_quotes(to_utf8(file)),
                       did_you_mean(to_utf8(file.filename()), names_beside(file)));
  }
  return "";
}

Diagnostics read_hull(Shape& shape, const fs::path& naming_file, const std::string& path) {
  // Stands in for a hull that cannot be read, so that later checks do not report it again.
  constexpr float side = 0.01F;
  shape.points = {{0, 0, 0}, {side, 0, 0}, {0, side, 0}, {0, 0, side}};
  const fs::path file = resolve_path(naming_file, shape.file);
  if (std::string cause = why_missing(file); !cause.empty()) {
    Diagnostics missing;
    missing.error(path + ".file", std::move(cause));
    return missing;
  }
  Result<std::vector<glm::vec3>> points = load_hull_points(file);
  if (points) {
    shape.points = std::move(*points);
  }
  return std::move(points.diagnostics);
}

void read_hulls(Result<RigFile>& read, const fs::path& naming_file) {
  for (std::size_t i = 0; read.value && i < read->rig.bodies.size(); ++i) {
    if (Shape& shape = read->rig.bodies[i].shape; names_a_hull(shape)) {
      read->source.report(read_hull(shape, naming_file, indexed("bodies", i) + ".shape"),
                          read.diagnostics);
    }
  }
}

}  // namespace flounce
