#include "session/file_use.hpp"

#include <algorithm>

#include "flounce/model_file.hpp"

namespace flounce::editor {
namespace {

bool has_ending(const std::filesystem::path& file, std::initializer_list<std::string> endings) {
  std::string own = file.extension().string();
  std::ranges::transform(own, own.begin(), [](unsigned char c) { return std::tolower(c); });
  return std::ranges::count(endings, own) > 0;
}

}  // namespace

FileUse use_of(const std::filesystem::path& file) {
  if (has_ending(file, {".bvh", ".vmd", ".vrma"})) {
    return FileUse::motion;
  }
  if (!has_ending(file, {".dae", ".fbx", ".glb", ".gltf"})) {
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
  return takes == 1 && has_ending(file, {".fbx"}) ? FileUse::either : FileUse::avatar;
}

}  // namespace flounce::editor
