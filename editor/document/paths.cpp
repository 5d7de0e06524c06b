#include "document/paths.hpp"

#include <algorithm>
#include <cctype>

#include "flounce/model_file.hpp"

namespace flounce::editor {

namespace fs = std::filesystem;

fs::path usual_rig_file(fs::path model_file) { return model_file.replace_extension(".rig.json"); }

std::string ending_of(const fs::path& file) {
  std::string ending = file.extension().string();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  return ending;
}

Rig without_paths(Rig rig) {
  rig.schema.clear();
  rig.model.clear();
  for (Body& body : rig.bodies) {
    body.shape.file.clear();  // Its points stay.
  }
  return rig;
}

Diagnostics write_whole(const fs::path& file, std::string_view bytes) {
  Result<OutputFile> output = OutputFile::open(file);
  if (!output) {
    return output.diagnostics;
  }
  output->write(bytes);
  return output->commit();
}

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
