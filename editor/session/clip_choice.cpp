#include "session/clip_choice.hpp"

#include <algorithm>

#include "flounce/files.hpp"

namespace flounce::editor {

ClipChoice choice_of_file(const std::filesystem::path& file) {
  return {ClipOrigin::file, settled(file).string()};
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

ClipChoice choice_named(const std::string& clip, const ModelFile& model,
                        const std::filesystem::path& scene_file) {
  if (clip.empty()) {
    return {};
  }
  if (const auto own = std::ranges::find(model.clips, clip, &Clip::name);
      own != model.clips.end()) {
    return {ClipOrigin::model, "", static_cast<std::size_t>(own - model.clips.begin())};
  }
  return is_builtin_clip(clip) ? ClipChoice{ClipOrigin::builtin, clip}
                               : choice_of_file(resolve_path(scene_file, clip));
}

std::string name_of(const ClipChoice& choice, const ModelFile& model,
                    const std::filesystem::path& scene_file) {
  if (choice.origin == ClipOrigin::model) {
    return model.clips[choice.index].name;
  }
  return choice.origin == ClipOrigin::file ? path_from(scene_file, choice.source) : choice.source;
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

}  // namespace flounce::editor
