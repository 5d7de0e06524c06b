#include "document/paths.hpp"

#include "flounce/model_file.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

void rebase(std::string& path, const fs::path& from, const fs::path& to) {
  const bool same_folder = !from.empty() && from.parent_path() == to.parent_path();
  if (!same_folder && !path.empty() && path.find("://") == std::string::npos) {
    path = path_from(to, resolve_path(from, path));
  }
}

}  // namespace

void rebase_paths(Rig& rig, const fs::path& from, const fs::path& to) {
  rebase(rig.schema, from, to);
  rebase(rig.model, from, to);
  for (Body& body : rig.bodies) {
    rebase(body.shape.file, from, to);
  }
}

void rebase_paths(Scene& scene, const fs::path& from, const fs::path& to) {
  rebase(scene.schema, from, to);
  for (SceneCharacter& character : scene.characters) {
    rebase(character.model, from, to);
    rebase(character.rig, from, to);
    // Any other clip is one of the model's, by name.
    if (std::error_code absent; fs::is_regular_file(resolve_path(from, character.clip), absent)) {
      rebase(character.clip, from, to);
    }
  }
  for (SceneProp& prop : scene.props) {
    rebase(prop.shape.file, from, to);
  }
}

fs::path usual_rig_file(fs::path model_file) { return model_file.replace_extension(".rig.json"); }

Diagnostics load_hulls(Rig& rig, const fs::path& rig_file) {
  Diagnostics diagnostics;
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    Shape& shape = rig.bodies[i].shape;
    if (shape.type != ShapeType::mesh || shape.file.empty()) {
      continue;
    }
    Result<std::vector<glm::vec3>> points = load_hull_points(resolve_path(rig_file, shape.file));
    shape.points = points ? std::move(*points) : std::vector<glm::vec3>();
    for (const Diagnostic& fault : points.diagnostics) {
      diagnostics.add({.severity = fault.severity,
                       .path = "bodies[" + std::to_string(i) + "].shape.file",
                       .message = to_string(fault)});
    }
  }
  return diagnostics;
}

}  // namespace flounce::editor
