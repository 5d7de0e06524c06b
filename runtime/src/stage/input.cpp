#include "flounce/input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "fields/document.hpp"
#include "flounce/files.hpp"
#include "flounce/scene_file.hpp"
#include "io/source_file.hpp"
#include "model/bone_names.hpp"
#include "stage/avatar_loader.hpp"
#include "stage/props.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

enum class InputKind : std::uint8_t { scene, rig, model };

/// By the file's name; for JSON of another name, by its keys.
InputKind kind_of(const fs::path& file) {
  const std::string name = lower_case_name(file);
  if (name.ends_with(".scene.json")) {
    return InputKind::scene;
  }
  if (name.ends_with(".rig.json")) {
    return InputKind::rig;
  }
  if (!name.ends_with(".json") && !name.ends_with(".jsonc") && !name.ends_with(".json.txt")) {
    return InputKind::model;
  }
  const Result<Json> json = parse_loose_json(read_json_bytes(file).value.value_or(""));
  const auto has = [&](const char* key) { return json && json->find(key) != nullptr; };
  return has("characters") || has("props") || has("environment") ? InputKind::scene
                                                                 : InputKind::rig;
}

template <typename Named>
Names names_of(const std::vector<Named>& list) {
  Names names;
  for (const Named& each : list) {
    names.push_back(each.name);
  }
  return names;
}

std::string no_clip_message(const std::string& name, const Names& clips) {
  constexpr std::size_t most_listed = 12;
  std::string hint = did_you_mean(name, clips);
  if (hint.empty()) {
    hint = clips.empty() ? "; the model has no clips" : "; the model has ";
    for (std::size_t i = 0; i < std::min(clips.size(), most_listed); ++i) {
      hint += (i > 0 ? ", " : "") + in_quotes(clips[i]);
    }
    hint += clips.size() > most_listed ? " and more" : "";
  }
  return fmt::format("no clip or file {}{}", in_quotes(name), hint);
}

class InputLoader {
 public:
  InputLoader(const fs::path& input, const InputOptions& options)
      : input_(input), options_(options), loader_(options.despite_rig_errors) {}

  Result<LoadedScene> load() {
    if (loader_.require({input_}) && read()) {
      apply_options();
      for (std::size_t i = 0; i < loaded_.scene.characters.size(); ++i) {
        loaded_.roles.push_back(load_role(i));
      }
      load_props();
    }
    if (!can_run()) {
      return {std::nullopt, loader_.diagnostics()};
    }
    loaded_.files.assign(loader_.files().begin(), loader_.files().end());
    return {std::move(loaded_), loader_.diagnostics()};
  }

 private:
  [[nodiscard]] bool can_run() const {
    const std::vector<Role>& roles = loaded_.roles;
    const auto stops = [&](const Diagnostic& diagnostic) {
      const auto is_in_rig = [&](const Role& role) {
        const Avatar* avatar = role.avatar.get();
        return avatar != nullptr &&
               diagnostic.file ==
                   to_utf8(avatar->rig_path.empty() ? avatar->model_path : avatar->rig_path);
      };
      return diagnostic.severity == Severity::error &&
             !(options_.despite_rig_errors && std::ranges::any_of(roles, is_in_rig));
    };
    return std::ranges::none_of(loader_.diagnostics(), stops) &&
           std::ranges::all_of(roles, [](const Role& role) { return role.avatar != nullptr; });
  }

  bool read() {
    kind_ = kind_of(input_);
    if (kind_ != InputKind::scene) {
      SceneCharacter& character = loaded_.scene.characters.emplace_back();
      (kind_ == InputKind::rig ? character.rig : character.model) = to_utf8(input_.filename());
      if (kind_ == InputKind::rig && !options_.rig.empty()) {
        loader_.error({}, in_quotes(to_utf8(input_)) +
                              " is a rig itself; a second rig goes with a model or a scene");
      }
      loaded_.duration_source = DurationSource::no_scene;
      return true;
    }
    Result<SceneFile> file = read_scene(input_);
    loader_.report({}, file.diagnostics);
    if (file.value) {
      loaded_.scene = std::move(file->scene);
      source_ = file->source;
    }
    return file.value.has_value();
  }

  void apply_options() {
    // A scene of nothing but the options checks them against the same ranges as a file.
    Scene given{.duration = options_.duration.value_or(0.0), .characters = {{.model = "-"}}};
    given.characters[0].scale = options_.scale.value_or(glm::vec3(1.0F));
    given.characters[0].bone_scales = options_.bone_scales;
    for (const Diagnostic& fault : validate(given)) {
      loader_.error({{}, fault.path.substr(fault.path.find('.') + 1)}, fault.message);
    }

    Scene& scene = loaded_.scene;
    if (options_.duration) {
      scene.duration = *options_.duration;
      loaded_.duration_source = DurationSource::given;
    } else if (!options_.clip.empty() && loaded_.duration_source == DurationSource::given) {
      loaded_.duration_source = DurationSource::another_clip;
    }
    loaded_.solver = options_.solver;
    for (SceneCharacter& character : scene.characters) {
      if (character.attach) {
        continue;
      }
      character.scale = options_.scale.value_or(character.scale);
      character.clip = options_.clip.empty() ? character.clip : options_.clip;
      for (const auto& [bone, scale] : options_.bone_scales) {
        character.bone_scales[bone] = scale;
      }
    }
  }

  [[nodiscard]] NamedFile named_file(const std::string& text, Origin origin) const {
    if (text.empty()) {
      return {};
    }
    return kind_ == InputKind::scene
               ? NamedFile{resolve_path(input_, text), std::move(origin), NamedBy::file}
               : NamedFile{input_, std::move(origin)};
  }

  Role load_role(std::size_t index) {
    const SceneCharacter& character = loaded_.scene.characters[index];
    const std::string path = indexed("characters", index);
    const SceneCharacter& first = loaded_.scene.characters.front();
    const NamedFile model =
        options_.model.empty() || character.model != first.model || character.rig != first.rig
            ? named_file(character.model, {source_, path + ".model"})
            : NamedFile{options_.model};
    const NamedFile rig = options_.rig.empty() || character.attach
                              ? named_file(character.rig, {source_, path + ".rig"})
                              : NamedFile{options_.rig};
    if (model.file.empty() && rig.file.empty()) {
      return {};  // The scene's own check has reported it.
    }
    AvatarParts parts =
        loader_.load(model, rig, character.attach ? std::nullopt : options_.model_scale);
    if (!parts.model_file) {
      return {};
    }
    if (kind_ != InputKind::scene && parts.model_file->stands_on_floor) {
      loaded_.scene.environment.ground = 0.0;
    }
    put_on_outfits(character, path, parts);
    Role role{.avatar = parts.avatar};
    role.clip = find_clip(character, parts, path, role.clip_file);
    role.morphs = find_morphs(character, *parts.model_file->model, path);
    role.bone_scales = find_bones(character, *parts.model_file->model, path);
    role.worn_on = find_worn_bone(character, path);
    return role;
  }

  void put_on_outfits(const SceneCharacter& character, const std::string& path,
                      AvatarParts& parts) {
    std::vector<Outfit> outfits;
    for (std::size_t index = 0; index < character.outfits.size(); ++index) {
      const SceneOutfit& entry = character.outfits[index];
      const std::string place = indexed(path + ".outfits", index);
      std::optional<Outfit> outfit;
      // The scene's own check has reported one that names neither.
      if (!entry.model.empty() || !entry.rig.empty()) {
        outfit = loader_.load_outfit(named_file(entry.model, {source_, place + ".model"}),
                                     named_file(entry.rig, {source_, place + ".rig"}));
      }
      const Result<Index> seat =
          entry.bone.empty() ? Result<Index>{0} : find_bone(*parts.model_file->model, entry.bone);
      loader_.report({source_, place + ".bone"}, seat.diagnostics);
      if (outfit && seat) {
        outfit->scale = entry.scale;
        outfit->offset = entry.offset;
        outfit->bone = entry.bone;
        outfits.push_back(std::move(*outfit));
      }
    }
    if (outfits.empty() || !parts.avatar) {
      return;
    }
    Result<Avatar> dressed = dress(*parts.avatar, outfits);
    loader_.report({}, dressed.diagnostics);
    if (dressed) {
      dressed->undressed = parts.avatar;  // Which all who name the same files share.
      parts.model_file = dressed->model_file;
      parts.avatar = std::make_shared<const Avatar>(std::move(*dressed));
    }
  }

  Index find_worn_bone(const SceneCharacter& character, const std::string& path) {
    const std::optional<Attachment>& attach = character.attach;
    // The scene's own check has reported a wearer that is not earlier, and a bone with no name.
    if (!attach || attach->bone.empty() ||
        static_cast<std::size_t>(attach->character) >= loaded_.roles.size() ||
        !loaded_.roles[attach->character].avatar) {
      return no_index;
    }
    const Result<Index> bone =
        find_bone(loaded_.roles[attach->character].avatar->blueprint.model(), attach->bone);
    loader_.report({source_, path + ".attach.bone"}, bone.diagnostics);
    return bone.value.value_or(no_index);
  }

  std::shared_ptr<const Clip> find_clip(const SceneCharacter& character, const AvatarParts& parts,
                                        const std::string& path, fs::path& read_from) {
    const std::string& name = character.clip;
    if (name.empty()) {
      return nullptr;
    }
    const std::vector<Clip>& clips = parts.model_file->clips;
    if (const auto own = std::ranges::find(clips, name, &Clip::name); own != clips.end()) {
      return {parts.model_file, &*own};
    }
    const NamedFile file = options_.clip.empty() || character.attach
                               ? NamedFile{resolve_path(input_, name), {source_, path + ".clip"}}
                               : NamedFile{resolve_path({}, name), {{}, "clip"}};
    if (is_builtin_clip(name)) {
      return loader_.load_clip({from_utf8(name), file.origin}, parts);
    }
    if (std::error_code error; !fs::is_regular_file(file.file, error)) {
      loader_.error(file.origin, no_clip_message(name, names_of(clips)));
      return nullptr;
    }
    read_from = file.file;
    return loader_.load_clip(file, parts);
  }

  std::map<Index, float> find_morphs(const SceneCharacter& character, const Model& model,
                                     const std::string& path) {
    std::map<Index, float> weights;
    for (const auto& [name, weight] : character.morphs) {
      const std::size_t found_before = weights.size();
      for (Index morph = 0; morph < model.morphs.size(); ++morph) {
        if (model.morphs[morph].name == name) {
          weights[morph] = weight;
        }
      }
      if (weights.size() == found_before) {
        loader_.error({source_, join_path(path + ".morphs", name)},
                      fmt::format("no morph {}{}", in_quotes(name),
                                  did_you_mean(name, names_of(model.morphs))));
      }
    }
    return weights;
  }

  std::map<Index, glm::vec3> find_bones(const SceneCharacter& character, const Model& model,
                                        const std::string& path) {
    std::map<Index, glm::vec3> scales;
    if (character.bone_scales.empty()) {
      return scales;
    }
    const BoneNames bones(model);
    for (const auto& [name, scale] : character.bone_scales) {
      Diagnostics found;
      if (const Index bone = bones.find(name, "", found); bone != no_index) {
        scales[bone] = scale;
      }
      loader_.report(options_.bone_scales.contains(name)
                         ? Origin{{}, "boneScales"}
                         : Origin{source_, join_path(path + ".boneScales", name)},
                     found);
    }
    return scales;
  }

  void load_props() {
    std::vector<SceneProp>& props = loaded_.scene.props;
    for (std::size_t i = 0; i < props.size(); ++i) {
      loader_.load_hull(props[i].shape, input_, {source_, indexed("props", i) + ".shape"});
    }
    loader_.report({source_, ""}, props_of(loaded_.scene).diagnostics);
  }

  const fs::path& input_;
  const InputOptions& options_;
  InputKind kind_ = InputKind::model;
  SourceMap source_;
  AvatarLoader loader_;
  LoadedScene loaded_;
};

}  // namespace

Result<LoadedScene> load_input(const fs::path& input, const InputOptions& options) {
  return InputLoader(input, options).load();
}

}  // namespace flounce
