#include "session/clip_choice.hpp"

#include <algorithm>

namespace flounce::editor {
namespace {

bool has_ending(const std::filesystem::path& file, std::initializer_list<std::string> endings) {
  std::string own = file.extension().string();
  std::ranges::transform(own, own.begin(), [](unsigned char c) { return std::tolower(c); });
  return std::ranges::count(endings, own) > 0;
}

}  // namespace

ClipChoice choice_of_file(const std::filesystem::path& file) {
  return {ClipOrigin::file, std::filesystem::absolute(file).lexically_normal().string()};
}

ClipChoice first_choice(const LoadedScene& scene) {
  const Role& role = scene.roles.front();
  const std::vector<Clip>& own = role.avatar->model_file->clips;
  for (std::size_t index = 0; index < own.size(); ++index) {
    if (&own[index] == role.clip.get()) {
      return {ClipOrigin::model, "", index};
    }
  }
  if (!role.clip_file.empty()) {
    return choice_of_file(role.clip_file);
  }
  return role.clip ? ClipChoice{ClipOrigin::builtin, scene.scene.characters.front().clip}
                   : ClipChoice{};
}

Result<Clips> load_source(const ClipChoice& choice, const std::shared_ptr<const ModelFile>& model,
                          const LoadOptions& options) {
  Result<Clips> result{Clips()};
  if (choice.origin == ClipOrigin::rest_pose) {
    result->push_back(nullptr);
  } else if (choice.origin == ClipOrigin::model) {
    for (const Clip& clip : model->clips) {
      result->emplace_back(model, &clip);
    }
  } else {
    Result<std::vector<Clip>> read = load_clips(choice.source, *model, options);
    if (!read) {
      return {std::nullopt, read.diagnostics};
    }
    result.diagnostics = read.diagnostics;
    for (Clip& clip : *read) {
      result->push_back(std::make_shared<const Clip>(std::move(clip)));
    }
  }
  if (result->empty()) {
    result.diagnostics.add({.file = choice.source, .message = "holds no clip"});
    result.value.reset();
  }
  return result;
}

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
