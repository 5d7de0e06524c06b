#include "flounce/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/clips/clip_target.hpp"
#include "assets/mmd/mmd.hpp"
#include "assets/units.hpp"
#include "base/log.hpp"
#include "base/math.hpp"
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
  return false;
}

/// Checks a curve, and lengthens the clip to hold it.
template <typename Value>
void admit(const Curve<Value>& curve, Clip& clip) {
  const auto finite = [](const auto& value) {
    if constexpr (std::is_same_v<decltype(value), const float&>) {
      return std::isfinite(value);
    } else {
      return is_finite(value);
    }
  };
  if (!std::ranges::all_of(curve.times, finite) || !std::ranges::all_of(curve.values, finite)) {
    throw BadFile(fmt::format("the clip {} has a key that is not finite", in_quotes(clip.name)));
  }
  if (!std::ranges::is_sorted(curve.times)) {
    throw BadFile(fmt::format("the clip {} has keys out of order", in_quotes(clip.name)));
  }
  if (!curve.times.empty()) {
    clip.duration = std::max(clip.duration, static_cast<double>(curve.times.back()));
  }
}

void finish_clips(std::vector<Clip>& clips) {
  for (std::size_t index = 0; index < clips.size(); ++index) {
    Clip& clip = clips[index];
    if (clip.name.empty()) {
      clip.name = indexed("animations", index);
    }
    for (const BoneTrack& track : clip.bones) {
      admit(track.position, clip);
      admit(track.rotation, clip);
      admit(track.scale, clip);
    }
    for (const MorphTrack& track : clip.morphs) {
      admit(track.weight, clip);
    }
  }
}

void check_options(const LoadOptions& options) {
  if (options.model_scale && (!std::isnormal(*options.model_scale) || *options.model_scale < 0)) {
    throw BadFile("the model scale must be above 0, not " + to_text(*options.model_scale));
  }
}

SourceModel read_format(const std::filesystem::path& file, const LoadOptions& options,
                        Diagnostics& diagnostics) {
  std::string bytes = read_bytes(file);
  if (is_vmd(file)) {
    throw BadFile("a VMD file holds only motion; give it as the clip of a model");
  }
  if (is_pmx(file, bytes)) {
    return read_pmx(file, bytes, options.model_scale.value_or(mmd_metres_per_unit), diagnostics);
  }
  return is_gltf(file, bytes) ? read_gltf(file, bytes, options, diagnostics)
                              : read_with_assimp(file, std::move(bytes), diagnostics);
}

/// The file in metres with Y up.
SourceModel read_source(const std::filesystem::path& file, const LoadOptions& options,
                        Diagnostics& diagnostics) {
  check_options(options);
  SourceModel source = read_format(file, options, diagnostics);
  if (source.model.bones.empty()) {
    throw BadFile("the file holds no nodes");
  }
  if (options.model_scale) {
    source.metres_per_unit = options.model_scale;
  }
  scale_lengths(source, source.metres_per_unit.value_or(1.0F));
  turn_upright(source);
  finish_clips(source.clips);
  if (const Diagnostics faults = validate(source.model); faults.has_errors()) {
    throw BadFile(faults[0].message);
  }
  log_info(fmt::format("read {} as {}", to_utf8(file), source.format));
  return source;
}

Humanoid named_roles(const Model& model, const LoadOptions& options, Diagnostics& diagnostics) {
  if (options.humanoid.empty()) {
    return {};
  }
  check_role_names(options.humanoid, diagnostics);
  return find_named_roles(options.humanoid, BoneNames(model), diagnostics);
}

}  // namespace

Result<ModelFile> load_model(const std::filesystem::path& file, const LoadOptions& options) {
  return reading<ModelFile>(file, [&](Diagnostics& diagnostics) {
    SourceModel source = read_source(file, options, diagnostics);
    return ModelFile{.model = std::make_shared<const Model>(std::move(source.model)),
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
                     .stands_on_floor = source.stands_on_floor};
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
    check_options(options);
    const ClipTarget target{model, named_roles(*model.model, options, diagnostics)};
    std::vector<Clip> clips;
    if (is_vmd(file)) {
      clips.push_back(
          read_vmd(file, target, options.model_scale.value_or(mmd_metres_per_unit), diagnostics));
    } else {
      clips = fit_clips(read_source(file, options, diagnostics), target, diagnostics);
    }
    finish_clips(clips);
    return clips;
  });
}

}  // namespace flounce
