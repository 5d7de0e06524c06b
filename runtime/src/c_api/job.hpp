#pragma once

#include "base/text.hpp"
#include "c_api/host_callbacks.hpp"
#include "compile/named_files.hpp"
#include "flounce/clipping.hpp"
#include "flounce/files.hpp"
#include "flounce/input.hpp"

// Reads what a FlounceJob names. It is all inline, so that a build without flounce::assets, which
// calls none of it, has nothing to link.
namespace flounce::c_api {

class Job {
 public:
  explicit Job(const FlounceJob* given) : job_(read_struct(given, "job")) {
    require_known(job_.flags == 0, "flags", job_.flags);
    if (job_.model != nullptr) {
      memory_ = to_memory_file(job_.model);
    } else if (job_.model_file == nullptr &&
               (job_.rig_file == nullptr || job_.rig_text != nullptr)) {
      refuse(FLOUNCE_NULL_ARGUMENT, "the job has no model");
    }
  }

  [[nodiscard]] const std::optional<MemoryFile>& memory() const { return memory_; }

  /// The rig that it gives, with its hulls read; else an empty one.
  [[nodiscard]] RigFile given_rig() const {
    const std::filesystem::path file = path_of(job_.rig_file);
    if (!gives_rig()) {
      return {};
    }
    Result<RigFile> read = job_.rig_text != nullptr
                               ? parse_rig({job_.rig_text, job_.rig_length}, to_utf8(file))
                               : read_rig(file);
    read_hulls(read, file);
    return take(std::move(read));
  }

  /// With the rig that it gives, or else the one that the model has.
  [[nodiscard]] Avatar avatar() const {
    if (!memory_ && job_.rig_text == nullptr) {
      return take(load_avatar(path_of(job_.model_file), path_of(job_.rig_file)));
    }
    RigFile rig = given_rig();
    const auto model = std::make_shared<const ModelFile>(load(rig.rig));
    if (!gives_rig()) {
      rig.rig = model->embedded_rig;
      require_no_errors(model->import_warnings);
    }
    Result<Blueprint> blueprint = compile(rig.rig, model->model);
    Diagnostics located;
    rig.source.report(blueprint.diagnostics, located);
    require_no_errors(located);
    return {path_of(job_.model_file), path_of(job_.rig_file), model, std::move(rig), *blueprint};
  }

  /// The model, at the rig's scale.
  [[nodiscard]] ModelFile load(const Rig& rig) const {
    const LoadOptions options{.model_scale = rig.model_scale};
    return take(memory_ ? load_model_from_memory(*memory_, options)
                : job_.model_file != nullptr
                    ? load_model(path_of(job_.model_file), options)
                    : load_model(resolve_path(path_of(job_.rig_file), rig.model), options));
  }

  [[nodiscard]] Clips clips(const ModelFile& model, const Rig& rig) const {
    const LoadOptions options{rig.model_scale, rig.humanoid};
    Clips all;
    const auto add = [&](Result<std::vector<Clip>> loaded) {
      for (Clip& clip : take(std::move(loaded))) {
        all.push_back(std::make_shared<const Clip>(std::move(clip)));
      }
    };
    for (const char* name : need(job_.clips, job_.clip_count, "clips")) {
      add(load_clips(path_of(&need(name, "a clip")), model, options));
    }
    for (std::size_t index = 0; index < job_.clip_file_count; ++index) {
      add(load_clips_from_memory(to_memory_file(job_.clip_files, index), model, options));
    }
    return all.empty() ? trial_clips(model, rig) : all;
  }

  [[nodiscard]] Progress progress() const {
    return [this](double fraction) {
      return job_.progress == nullptr || report_progress(job_.progress, fraction, job_.user);
    };
  }

  [[nodiscard]] ParallelFor parallel_for() const {
    return through_host(job_.parallel_for, job_.user);
  }

 private:
  [[nodiscard]] bool gives_rig() const {
    return job_.rig_text != nullptr || job_.rig_file != nullptr;
  }

  FlounceJob job_;
  std::optional<MemoryFile> memory_;
};

/// As `take`, for work that gives no value and no error when it is cancelled.
template <typename Value>
[[nodiscard]] Value take_finished(Result<Value> result) {
  if (!result.value && !result.diagnostics.has_errors()) {
    refuse(FLOUNCE_CANCELLED, "the work was cancelled");
  }
  return take(std::move(result));
}

/// MMD's physics counts on a floor.
[[nodiscard]] inline std::optional<double> ground_of(const ModelFile& model) {
  return model.stands_on_floor ? std::optional(0.0) : std::nullopt;
}

}  // namespace flounce::c_api
