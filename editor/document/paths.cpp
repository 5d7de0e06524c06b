#include "document/paths.hpp"

#include "flounce/model_file.hpp"

namespace flounce::editor {

namespace fs = std::filesystem;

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
