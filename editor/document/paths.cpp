#include "document/paths.hpp"

#include "flounce/files.hpp"
#include "flounce/model_file.hpp"

namespace flounce::editor {

namespace fs = std::filesystem;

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
  const std::u8string text = way.generic_u8string();
  return {text.begin(), text.end()};
}

void rebase_paths(Rig& rig, const fs::path& from, const fs::path& to) {
  if (!from.empty() && from.parent_path() == to.parent_path()) {
    return;
  }
  const auto rebase = [&](std::string& path) {
    if (!path.empty() && path.find("://") == std::string::npos) {
      path = path_from(to, resolve_path(from, path));
    }
  };
  rebase(rig.schema);
  rebase(rig.model);
  for (Body& body : rig.bodies) {
    rebase(body.shape.file);
  }
}

Diagnostics load_hulls(Rig& rig, const fs::path& rig_file) {
  Diagnostics diagnostics;
  for (Body& body : rig.bodies) {
    if (Shape& shape = body.shape; shape.type == ShapeType::mesh && !shape.file.empty()) {
      const Result<std::vector<glm::vec3>> points =
          load_hull_points(resolve_path(rig_file, shape.file));
      diagnostics.append(points.diagnostics);
      shape.points = points ? *points : std::vector<glm::vec3>{};
    }
  }
  return diagnostics;
}

}  // namespace flounce::editor
