// What needs flounce::assets. A build without it has the same functions, so that the ABI is the
// same.
#include "c_api/host_callbacks.hpp"
#include "flounce/input.hpp"

struct FlounceClip {
  std::shared_ptr<const flounce::Clip> clip;
  std::shared_ptr<const flounce::Model> model;
};

namespace flounce::c_api {
namespace {

/// `load(options)` is a template, so that a build without assets never calls for what it names.
template <typename Load>
FlounceModel* new_model(float metres_per_unit, [[maybe_unused]] const Load& load) {
  if (!std::isfinite(metres_per_unit) || metres_per_unit < 0.0F) {
    refuse(FLOUNCE_BAD_INPUT, "metres_per_unit must be above 0, or 0 for the format's own");
  }
  require_assets();
  if constexpr (has_assets) {
    const LoadOptions options{metres_per_unit > 0.0F ? std::optional(metres_per_unit)
                                                     : std::nullopt};
    const auto loaded = std::make_shared<const ModelFile>(take(load(options)));
    return new FlounceModel{loaded->model, loaded, options};
  }
  return nullptr;
}

/// Likewise `load(model_file)`.
template <typename Load>
FlounceClip* new_clip(const FlounceModel& target, [[maybe_unused]] std::uint32_t index,
                      [[maybe_unused]] const Load& load) {
  require_assets();
  if constexpr (has_assets) {
    std::vector<Clip> clips =
        take(target.file ? load(*target.file) : load(ModelFile{target.model}));
    require_index(index, clips.size(), "clip");
    return new FlounceClip{std::make_shared<const Clip>(std::move(clips[index])), target.model};
  }
  return nullptr;
}

std::span<const Clip> clips_of(const FlounceModel* model) {
  return need(model, "model").file ? model->file->clips : std::span<const Clip>();
}

FlounceClipInfo info_of(const Clip& clip) {
  return {.track_count = static_cast<std::uint32_t>(clip.bones.size() + clip.morphs.size()),
          .name = clip.name.c_str(),
          .duration = clip.duration};
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_model_load(const char* file, float metres_per_unit, FlounceModel** model) {
  return call(__func__, [&] {
    FlounceModel*& made = new_handle(model, "model");
    const std::filesystem::path path = path_of(&need(file, "file"));
    made =
        new_model(metres_per_unit, [&](const auto& options) { return load_model(path, options); });
  });
}

FlounceStatus flounce_model_load_memory(const FlounceMemoryFile* file, float metres_per_unit,
                                        FlounceModel** model) {
  return call(__func__, [&] {
    FlounceModel*& made = new_handle(model, "model");
    const MemoryFile source = to_memory_file(file);
    made = new_model(metres_per_unit,
                     [&](const auto& options) { return load_model_from_memory(source, options); });
  });
}

FlounceStatus flounce_model_load_assimp_scene(const aiScene* scene, float metres_per_unit,
                                              FlounceModel** model) {
  return call(__func__, [&] {
    FlounceModel*& made = new_handle(model, "model");
    const aiScene& source = need(scene, "scene");
    made = new_model(metres_per_unit,
                     [&](const auto& options) { return load_assimp_scene(source, {}, options); });
  });
}

FlounceStatus flounce_blueprint_load(const char* model_file, const char* rig_file,
                                     FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    require_model_or_rig(model_file, rig_file);
    require_assets();
    if constexpr (has_assets) {
      const Avatar avatar = take(load_avatar(path_of(model_file), path_of(rig_file)));
      made =
          new FlounceBlueprint{avatar.blueprint,
                               {avatar.model_file->model,
                                avatar.model_file,
                                {avatar.rig_file.rig.model_scale, avatar.rig_file.rig.humanoid}}};
    }
  });
}

FlounceStatus flounce_model_get_clips(const FlounceModel* model, FlounceClipInfo* clips,
                                      size_t capacity, size_t* count) {
  return call(__func__, [&] { Output{clips, capacity, count}.convert(clips_of(model), info_of); });
}

FlounceStatus flounce_clip_create(const FlounceModel* model, uint32_t index, FlounceClip** clip) {
  return call(__func__, [&] {
    FlounceClip*& made = new_handle(clip, "clip");
    require_index(index, clips_of(model).size(), "clip");
    made = new FlounceClip{{model->file, &model->file->clips[index]}, model->model};
  });
}

FlounceStatus flounce_clip_load(const FlounceModel* model, const char* file, uint32_t index,
                                FlounceClip** clip) {
  return call(__func__, [&] {
    FlounceClip*& made = new_handle(clip, "clip");
    const FlounceModel& target = need(model, "model");
    const std::filesystem::path path = path_of(&need(file, "file"));
    made = new_clip(target, index,
                    [&](const auto& own) { return load_clips(path, own, target.options); });
  });
}

FlounceStatus flounce_clip_load_memory(const FlounceModel* model, const FlounceMemoryFile* file,
                                       uint32_t index, FlounceClip** clip) {
  return call(__func__, [&] {
    FlounceClip*& made = new_handle(clip, "clip");
    const FlounceModel& target = need(model, "model");
    const MemoryFile source = to_memory_file(file);
    made = new_clip(target, index, [&](const auto& own) {
      return load_clips_from_memory(source, own, target.options);
    });
  });
}

void flounce_clip_destroy(FlounceClip* clip) { delete clip; }

FlounceStatus flounce_clip_get_info(const FlounceClip* clip, FlounceClipInfo* info) {
  return call(__func__, [&] { write_struct(info_of(*need(clip, "clip").clip), info, "info"); });
}

FlounceStatus flounce_clip_sample(const FlounceClip* clip, double seconds, FlounceTransform* pose,
                                  size_t pose_capacity, float* morph_weights,
                                  size_t morph_capacity) {
  return call(__func__, [&] {
    const Model& model = *need(clip, "clip").model;
    require_finite(std::isfinite(seconds), "seconds");
    const bool with_morphs = morph_weights != nullptr || morph_capacity > 0;
    const std::span bones =
        twins(Output{pose, pose_capacity, nullptr}.room_for(model.bones.size()));
    const std::span weights =
        with_morphs ? Output{morph_weights, morph_capacity, nullptr}.room_for(model.morphs.size())
                    : std::span<float>();
    std::ranges::transform(model.bones, bones.begin(), &Bone::rest);
    std::ranges::transform(std::span(model.morphs).first(weights.size()), weights.begin(),
                           &Morph::rest_weight);
    if constexpr (has_assets) {
      sample_clip(*clip->clip, seconds, bones, weights);
    }
  });
}

FlounceStatus flounce_clip_apply_physics_switches(const FlounceClip* clip, double seconds,
                                                  FlounceCharacter* character) {
  return call_on(character, __func__, [&]([[maybe_unused]] Character& self) {
    [[maybe_unused]] const Clip& keys = *need(clip, "clip").clip;
    require_finite(std::isfinite(seconds), "seconds");
    if constexpr (has_assets) {
      apply_physics_switches(keys, seconds, self);
    }
  });
}
