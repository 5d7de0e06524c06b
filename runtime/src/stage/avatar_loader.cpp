#include "stage/avatar_loader.hpp"

#include <fmt/core.h>

#include "base/log.hpp"
#include "fields/field_table.hpp"
#include "flounce/files.hpp"
#include "io/source_file.hpp"
#include "model/bone_names.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

std::string rig_name_for(const fs::path& model) { return to_utf8(model.stem()) + ".rig.json"; }

}  // namespace

AvatarParts AvatarLoader::load(const NamedFile& model, const NamedFile& rig,
                               std::optional<float> model_scale) {
  const auto [known, is_new] = avatars_.try_emplace(
      {model.file.lexically_normal(), rig.file.lexically_normal(), model_scale});
  if (is_new) {
    known->second = load_anew(model, rig, model_scale);
  }
  return known->second;
}

std::optional<RigFile> AvatarLoader::read_files(NamedFile& model, NamedFile& rig,
                                                std::optional<float> model_scale,
                                                AvatarParts& parts) {
  if (rig.file.empty() && !model.file.empty()) {
    std::error_code error;
    const fs::path beside = resolve_path(model.file, rig_name_for(model.file));
    rig.file = fs::exists(beside, error) ? beside : fs::path();
    rig.named_by = NamedBy::file;
  }
  std::optional<RigFile> rig_file = rig.file.empty() ? RigFile{} : load_rig(rig);
  if (model.file.empty() && rig_file) {
    model.origin = {rig_file->source, "model"};
    if (rig_file->rig.model.empty()) {
      error(model.origin, R"(the rig names no model; add "model", or give a model with it)");
    } else {
      model.file = resolve_path(rig.file, rig_file->rig.model);
      model.named_by = NamedBy::file;
    }
  }

  parts.options.model_scale = rig_file && !model_scale ? rig_file->rig.model_scale : model_scale;
  parts.model_file = model.file.empty() ? nullptr : load_model_file(model, parts.options);
  if (!parts.model_file || !rig_file) {
    return std::nullopt;
  }
  if (rig.file.empty()) {
    rig_file->rig = parts.model_file->embedded_rig;
    report({}, in_file(parts.model_file->import_warnings, to_utf8(model.file)));
  }
  return rig_file;
}

std::optional<Outfit> AvatarLoader::load_outfit(NamedFile model, NamedFile rig) {
  AvatarParts parts;
  const std::optional<RigFile> rig_file = read_files(model, rig, std::nullopt, parts);
  if (!rig_file) {
    return std::nullopt;
  }
  Outfit outfit{to_utf8(model.file.stem()), parts.model_file->model, rig_file->rig,
                find_physique(*parts.model_file, rig_file->rig), rig_file->source};
  outfit.model_path = model.file;
  outfit.model_file = parts.model_file;
  return outfit;
}

AvatarParts AvatarLoader::load_anew(NamedFile model, NamedFile rig,
                                    std::optional<float> model_scale) {
  AvatarParts parts;
  std::optional<RigFile> rig_file = read_files(model, rig, model_scale, parts);
  if (!rig_file) {
    return parts;
  }
  if (rig.file.empty() && parts.model_file->embedded_physics.empty()) {
    Diagnostics warnings;
    warnings.warning(
        "", fmt::format(
                "no rig was given, and there is no {} beside the model, so nothing moves by itself",
                in_quotes(rig_name_for(model.file))));
    report({}, in_file(warnings, to_utf8(model.file)));
  }
  parts.options.humanoid = checked_roles(*rig_file, *parts.model_file->model);
  Result<Blueprint> blueprint = compile(rig_file->rig, parts.model_file->model);
  report({rig_file->source, ""}, rig.file.empty()
                                     ? in_file(blueprint.diagnostics, to_utf8(model.file))
                                     : blueprint.diagnostics);
  if (!blueprint && despite_rig_errors_) {
    blueprint = compile({}, parts.model_file->model);
  }
  if (blueprint) {
    parts.avatar = std::make_shared<const Avatar>(
        Avatar{model.file, rig.file, parts.model_file, std::move(*rig_file), *blueprint});
  }
  return parts;
}

AvatarLoader::BonesByRole AvatarLoader::checked_roles(const RigFile& rig, const Model& model) {
  Diagnostics found;
  if (!rig.rig.humanoid.empty()) {
    std::ignore = find_named_roles(rig.rig.humanoid, BoneNames(model), found);
  }
  report({rig.source, ""}, found);
  return found.has_errors() ? BonesByRole() : rig.rig.humanoid;
}

std::optional<RigFile> AvatarLoader::load_rig(const NamedFile& rig) {
  if (!require(rig)) {
    return std::nullopt;
  }
  log_info("reading the rig " + to_utf8(rig.file));
  Result<RigFile> read = read_rig(rig.file);
  report({}, read.diagnostics);
  for (std::size_t i = 0; read.value && i < read->rig.bodies.size(); ++i) {
    load_hull(read->rig.bodies[i].shape, rig.file, {read->source, indexed("bodies", i) + ".shape"});
  }
  return std::move(read.value);
}

std::shared_ptr<const ModelFile> AvatarLoader::load_model_file(const NamedFile& model,
                                                               const LoadOptions& options) {
  if (!require(model)) {
    return nullptr;
  }
  const auto [known, is_new] =
      models_.try_emplace({model.file.lexically_normal(), options.model_scale});
  if (is_new) {
    Result<ModelFile> loaded = load_model(model.file, options);
    report({}, loaded.diagnostics);
    if (loaded) {
      for (const Texture& texture : loaded->model->textures) {
        files_.insert(texture.file);
      }
      files_.erase(fs::path());  // A texture inside the model has no file.
      known->second = std::make_shared<const ModelFile>(std::move(*loaded));
    }
  }
  return known->second;
}

std::shared_ptr<const Clip> AvatarLoader::load_clip(const NamedFile& clip,
                                                    const AvatarParts& avatar) {
  const auto [known, is_new] = clips_.try_emplace(
      {clip.file.lexically_normal(), avatar.model_file.get(), avatar.options.humanoid});
  if (is_new && (is_builtin_clip(to_utf8(clip.file)) || require(clip))) {
    Result<std::vector<Clip>> clips = load_clips(clip.file, *avatar.model_file, avatar.options);
    report({}, clips.diagnostics);
    if (clips && clips->empty()) {
      error(clip.origin, in_quotes(to_utf8(clip.file)) + " holds no clip");
    } else if (clips) {
      known->second = std::make_shared<const Clip>(std::move(clips->front()));
    }
  }
  return known->second;
}

void AvatarLoader::load_hull(Shape& shape, const fs::path& naming_file, const Origin& origin) {
  if (!names_a_hull(shape)) {
    return;
  }
  origin.source.report(read_hull(shape, naming_file, origin.path), diagnostics_);
  if (const fs::path file = resolve_path(naming_file, shape.file); why_missing(file).empty()) {
    files_.insert(file);
  }
}

bool AvatarLoader::require(const NamedFile& named) {
  if (std::string cause = why_missing(named.file, named.named_by); !cause.empty()) {
    error(named.origin, std::move(cause));
    return false;
  }
  files_.insert(named.file);
  return true;
}

void AvatarLoader::report(const Origin& origin, const Diagnostics& found) {
  if (!found.empty()) {
    Diagnostics placed;
    append_under(origin.path, found, placed);
    origin.source.report(std::move(placed), diagnostics_);
  }
}

void AvatarLoader::error(const Origin& origin, std::string message) {
  Diagnostics found;
  found.error("", std::move(message));
  report(origin, found);
}

Result<Outfit> load_outfit(const fs::path& model, const fs::path& rig) {
  AvatarLoader loader;
  std::optional<Outfit> outfit = loader.load_outfit({model}, {rig});
  return {loader.diagnostics().has_errors() ? std::nullopt : std::move(outfit),
          loader.diagnostics()};
}

Result<Avatar> load_avatar(const fs::path& model, const fs::path& rig) {
  AvatarLoader loader;
  const AvatarParts parts = loader.load({model}, {rig});
  if (!parts.avatar || loader.diagnostics().has_errors()) {
    return {std::nullopt, loader.diagnostics()};
  }
  return {*parts.avatar, loader.diagnostics()};
}

}  // namespace flounce
