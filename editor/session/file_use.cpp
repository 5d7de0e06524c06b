#include "session/file_use.hpp"

#include <algorithm>
#include <set>

#include "document/paths.hpp"
#include "flounce/model_file.hpp"

namespace flounce::editor {

FileUse use_of(const std::filesystem::path& file) {
  const std::string ending = ending_of(file);
  if (std::set<std::string>{".bvh", ".vmd", ".vrma"}.contains(ending)) {
    return FileUse::motion;
  }
  if (!std::set<std::string>{".dae", ".fbx", ".glb", ".gltf"}.contains(ending)) {
    return FileUse::avatar;
  }
  const Result<ModelFile> read = load_model(file);
  if (!read || read->clips.empty() || !read->embedded_physics.empty()) {
    return FileUse::avatar;
  }
  if (read->model->meshes.empty()) {
    return FileUse::motion;
  }
  // Mixamo adds an empty take to the one that was asked for.
  const auto takes =
      std::ranges::count_if(read->clips, [](const Clip& clip) { return clip.duration > 0.0; });
  return takes == 1 && ending == ".fbx" ? FileUse::either : FileUse::avatar;
}

}  // namespace flounce::editor
