#include "flounce/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/clips/clip_binding.hpp"
#include "assets/clips/clip_checks.hpp"
#include "assets/clips/clip_target.hpp"
#include "assets/mmd/mmd.hpp"
#include "assets/motions/motions.hpp"
#include "assets/units.hpp"
#include "base/log.hpp"
#include "flounce/bone_rules.hpp"
#include "io/source_file.hpp"
#include "model/bone_names.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

bool is_gltf(const std::filesystem::path& file, std::string_view bytes) {
  const std::string extension = lower_case_extension(file);
  if (bytes.starts_with("glTF") || extension == ".gltf") {
    return true;
  }
  if (extension == ".glb" || extension == ".vrm" || extension == ".vrma") {
    if (!bytes.starts_with('{')) {
      throw BadFile("this is not a GLB file: it does not begin with \"glTF\"");
    }
    return true;
  }
  return extension.empty() && bytes.starts_with('{');
}

void check_options(const LoadOptions& options) {
  if (options.model_scale && (!std::isnormal(*options.model_scale) || *options.model_scale < 0)) {
    throw BadFile("the model scale must be above 0, not " + to_text(*options.model_scale));
  }
}

std::string_view bytes_of(const MemoryFile& file) {
  if (file.bytes.empty()) {
    throw BadFile("the file is empty");
  }
  return as_text(file.bytes);
}

SourceModel read_format(const SideFiles& files, std::string_view bytes, const LoadOptions& options,
                        Diagnostics& diagnostics) {
  check_options(options);
  if (is_vmd(files.owner(), bytes)) {
    throw BadFile("a VMD file holds only motion; give it as the clip of a model");
  }
  if (is_mmd_model(files.owner(), bytes)) {
    return read_mmd_model(files, bytes, options.model_scale.value_or(mmd_metres_per_unit),
                          diagnostics);
  }
  if (is_gltf(files.owner(), bytes)) {
    return read_gltf(files, bytes, options, diagnostics);
  }
  return is_fbx(files.owner(), bytes) ? read_fbx(files, bytes, diagnostics)
                                      : read_with_assimp(files, bytes, diagnostics);
}

/// In metres with Y up, and checked.
SourceModel normalised(SourceModel source, const SideFiles& files, const LoadOptions& options,
                       Diagnostics& diagnostics) {
  if (source.model.bones.empty()) {
    throw BadFile("the file holds no nodes");
  }
  if (options.model_scale) {
    source.metres_per_unit = options.model_scale;
  }
  scale_lengths(source, source.metres_per_unit.value_or(1.0F));
  turn_upright(source);
  finish_clips(source.clips, diagnostics);
  if (const Diagnostics faults = validate(source.model); faults.has_errors()) {
    throw BadFile(faults[0].message);
  }
  log_info(fmt::format("read {} as {}", to_utf8(files.owner()), source.format));
  return source;
}

void warn_of_missing_textures(const Model& model, const SideFiles& files,
                              Diagnostics& diagnostics) {
  std::set<std::string> names;
  for (const Texture& texture : model.textures) {
    if (!texture.file.empty() && files.is_missing(texture)) {
      names.insert(to_utf8(texture.file.filename()));
    }
  }
  if (!names.empty()) {
    diagnostics.warning("",
                        "textures are missing, so their materials are plain: " + list_some(names));
  }
}

/// A VRM's constraints follow whatever plays on it.
void add_node_constraints(std::vector<Clip>& clips, const Model& model) {
  for (Clip& clip : clips) {
    if (model.bone_rules && !has_mmd_rules(model)) {
      clip.bone_rules = model.bone_rules;
    }
  }
}

ModelFile to_model_file(SourceModel read, const SideFiles& files, const LoadOptions& options,
                        Diagnostics& diagnostics) {
  SourceModel source = normalised(std::move(read), files, options, diagnostics);
  warn_of_missing_textures(source.model, files, diagnostics);
  add_node_constraints(source.clips, source.model);
  return {.model = std::make_shared<const Model>(std::move(source.model)),
          .clips = std::move(source.clips),
          .format = std::move(source.format),
          .metres_per_unit = source.metres_per_unit.value_or(1.0F),
          .up_axis = axis_name(source.up),
          .embedded_physics = std::move(source.embedded_physics),
          .embedded_rig = std::move(source.embedded_rig),
          .import_warnings = std::move(source.import_warnings),
          .humanoid = std::move(source.humanoid),
          .expressions = std::move(source.expressions),
          .faces_backward = source.faces_backward,
          .side_files = std::move(source.side_files),
          .stands_on_floor = source.stands_on_floor,
          .licence = std::move(source.licence)};
}

Humanoid named_roles(const Model& model, const LoadOptions& options, Diagnostics& diagnostics) {
  if (options.humanoid.empty()) {
    return {};
  }
  check_role_names(options.humanoid, diagnostics);
  return find_named_roles(options.humanoid, BoneNames(model), diagnostics);
}

std::vector<Clip> read_clips(const SideFiles& files, std::string_view bytes, const ModelFile& model,
                             const LoadOptions& options, Diagnostics& diagnostics) {
  check_options(options);
  const ClipTarget target{model, named_roles(*model.model, options, diagnostics)};
  std::vector<Clip> clips;
  if (is_vmd(files.owner(), bytes)) {
    clips.push_back(
        read_vmd(bytes, target, options.model_scale.value_or(mmd_metres_per_unit), diagnostics));
    clips.back().name = valid_utf8(to_utf8(files.owner().stem()));
  } else {
    SourceModel source = read_format(files, bytes, options, diagnostics);
    clips =
        fit_clips(normalised(std::move(source), files, options, diagnostics), target, diagnostics);
  }
  finish_clips(clips, diagnostics);
  add_node_constraints(clips, *model.model);
  return clips;
}

std::vector<Clip> make_builtin_clip(const std::string& name, const ModelFile& model,
                                    const LoadOptions& options, Diagnostics& diagnostics) {
  SourceModel source = motions::builtin_motion(name);
  const ClipTarget target{model, named_roles(*model.model, options, diagnostics)};
  if (target.roles(true).empty()) {
    throw BadFile(
        "it is for a humanoid, and the model's head, arms and legs were not all found; a rig can "
        "name them under \"humanoid\"");
  }
  std::vector<Clip> clips = fit_clips(std::move(source), target, diagnostics);
  add_node_constraints(clips, *model.model);
  return clips;
}

}  // namespace

Result<ModelFile> load_model(const std::filesystem::path& file, const LoadOptions& options) {
  return reading<ModelFile>(file, [&](Diagnostics& diagnostics) {
    const SideFiles files(file);
    SourceModel source = read_format(files, read_bytes(file), options, diagnostics);
    return to_model_file(std::move(source), files, options, diagnostics);
  });
}

Result<ModelFile> load_model_from_memory(const MemoryFile& file, const LoadOptions& options) {
  const SideFiles files(file);
  return reading<ModelFile>(files.owner(), [&](Diagnostics& diagnostics) {
    return to_model_file(read_format(files, bytes_of(file), options, diagnostics), files, options,
                         diagnostics);
  });
}

Result<ModelFile> load_assimp_scene(const aiScene& scene, const std::filesystem::path& file,
                                    const LoadOptions& options) {
  return reading<ModelFile>(file, [&](Diagnostics& diagnostics) {
    check_options(options);
    const SideFiles files(file);
    return to_model_file(read_assimp_scene(files, scene, diagnostics), files, options, diagnostics);
  });
}

Result<std::vector<Clip>> load_clips(const std::filesystem::path& file, const Model& model,
                                     const LoadOptions& options) {
  // The pointer owns nothing, and is not kept.
  return load_clips(file, ModelFile{.model = {std::shared_ptr<const Model>(), &model}}, options);
}

Result<std::vector<Clip>> load_clips(const std::filesystem::path& file, const ModelFile& model,
                                     const LoadOptions& options) {
  return reading<std::vector<Clip>>(file, [&](Diagnostics& diagnostics) {
    return is_builtin_clip(to_utf8(file))
               ? make_builtin_clip(to_utf8(file), model, options, diagnostics)
               : read_clips(SideFiles(file), read_bytes(file), model, options, diagnostics);
  });
}

Result<std::vector<Clip>> load_clips_from_memory(const MemoryFile& file, const ModelFile& model,
                                                 const LoadOptions& options) {
  const SideFiles files(file);
  return reading<std::vector<Clip>>(files.owner(), [&](Diagnostics& diagnostics) {
    return read_clips(files, bytes_of(file), model, options, diagnostics);
  });
}

}  // namespace flounce
