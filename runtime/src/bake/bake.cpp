#include "flounce/bake.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "bake/animation.hpp"
#include "bake/cloth_parts.hpp"
#include "bake/destination.hpp"
#include "bake/morph_targets.hpp"
#include "bake/request.hpp"
#include "bake/schedule.hpp"
#include "bake/spring_writer.hpp"
#include "bake/terms.hpp"
#include "flounce/vrm_rig.hpp"
#include "io/glb_json.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// Thrown through the work when a callback says to stop.
struct Cancelled {};

/// What a callback throws ends the bake with an error, which must not blame the model's file.
template <typename... Arguments>
void call_back(const std::function<bool(Arguments...)>& callback, Arguments... arguments) {
  try {
    if (callback && !callback(arguments...)) {
      throw Cancelled();
    }
  } catch (const std::exception& fault) {
    throw BadFile(std::string("a callback stopped the bake: ") + fault.what());
  }
}

/// Passes on the progress of each stage of the work as a fraction of the whole, which never falls.
class StagedProgress {
 public:
  explicit StagedProgress(const BakeCallbacks& callbacks) : callbacks_(callbacks) {}

  void begin_stage(double ends_at) {
    from_ = to_;
    to_ = ends_at;
  }

  void report(double fraction_of_stage) {
    done_ = std::max(done_, std::lerp(from_, to_, std::min(fraction_of_stage, 1.0)));
    call_back(callbacks_.progress, done_);
  }

 private:
  const BakeCallbacks& callbacks_;
  double from_ = 0.0;
  double to_ = 0.0;
  double done_ = 0.0;
};

void warn_if_far_away(std::span<const RecordedFrame> frames, Diagnostics& diagnostics) {
  constexpr double allowed = 5e-5;  // m.
  double rounding = 0.0;
  for (const RecordedFrame& frame : frames) {
    const glm::dvec3& position = frame.root.position;
    rounding = std::max(rounding, glm::distance(position, glm::dvec3(glm::vec3(position))));
  }
  if (rounding > allowed) {
    diagnostics.warning("", fmt::format("so far from the origin, glTF's numbers move the root by "
                                        "up to {} m; move the scene nearer",
                                        to_text(rounding)));
  }
}

/// A VRM's springs swing in every other clip, so they must be those of the rig that was baked.
void write_rig_as_springs(const Avatar& avatar, VrmRigOptions options, FigureFile& file,
                          Diagnostics& diagnostics) {
  const ModelFile& model = *avatar.model_file;
  const Rig& rig = avatar.rig_file.rig;
  const auto physics_of = [](const Rig& own) {
    return std::tie(own.settings, own.bodies, own.body_chains, own.strands, own.cloths);
  };
  if (!is_vrm(file.glb.root) || physics_of(rig) == physics_of(model.embedded_rig)) {
    return;
  }
  options.keeps_limits = true;
  options.measures = false;
  const Result<VrmRig> springs = rig_for_vrm(model, rig, trial_clips(model, rig), options);
  if (!springs) {
    diagnostics.append(springs.diagnostics);
    return;
  }
  write_springs(file, springs->rig, model.model);
  if (!springs->losses.empty()) {
    diagnostics.warning("",
                        "the clip has all of the rig's motion, but its spring bones cannot hold "
                        "the whole rig; `flounce export` says what they lack");
  }
}

}  // namespace

struct Bake::Impl {
  Stage stage;
  BakeOptions options;
  Index character = 0;
  Schedule schedule;
  std::vector<SoftGroup> soft;
  FigureFile file;
  bool has_run = false;

  [[nodiscard]] const Avatar& avatar() const {
    return *stage.scene().roles[stage.role_of(character)].avatar;
  }

  Recording simulate(const BakeCallbacks& callbacks, StagedProgress& progress) {
    constexpr std::size_t most_bytes = std::size_t{2} << 30U;
    const std::size_t last = schedule.first + schedule.frames;
    const std::size_t kept = schedule.lead_in + schedule.frames + 1;
    constexpr double margin = 0.98;  // For the rounding of a player's sums.
    Recorder recorder(stage.characters()[character], std::move(soft), schedule,
                      static_cast<float>(margin * options.vertex_error));
    if (const std::size_t fit = most_bytes / recorder.frame_size(); kept > fit) {
      throw BadFile(
          fmt::format("{} frames of it are too many to bake; no more than {} fit in 2 GB, so "
                      "lower the duration or the rate",
                      kept, fit));
    }
    for (std::size_t frame = 0; frame <= last; ++frame) {
      if (frame > 0) {
        stage.advance_to(schedule.time_of(frame));
      }
      call_back(callbacks.frame);
      if (frame + kept > last) {
        recorder.record(stage.input(character), [&](double) { progress.report(0.0); });
      }
      if (recorder.targets_size() > most_bytes) {
        throw BadFile(fmt::format(
            "its morph targets pass 2 GB after {} s; lower the duration, or raise the vertex error",
            to_text(schedule.time_of(frame))));
      }
      progress.report(static_cast<double>(frame + 1) / static_cast<double>(last + 1));
    }
    return std::move(recorder).finish();
  }

  std::vector<PrimitivePlace> place_meshes(const SoftGroup& group) {
    std::vector<PrimitivePlace> places;
    for (const SoftMesh& each : group) {
      places.push_back(each.mesh == no_index ? add_grid(file, each.shape) : file.places[each.mesh]);
      if (each.cloth != no_index) {
        show_both_sides(file, places.back());
      }
    }
    return places;
  }

  void bake_soft(SoftRecording& recording, StagedProgress& progress, BakedWeights& weights,
                 BakedFile& baked, Diagnostics& diagnostics) {
    const std::vector<PrimitivePlace> places = place_meshes(recording.meshes);
    MorphBasis basis =
        std::move(recording.fit).finish([&](double fraction) { progress.report(fraction); });
    const double error = static_cast<double>(basis.error) + recording.unreached;
    baked.vertex_error = std::max(baked.vertex_error, error);
    if (error > options.vertex_error) {
      diagnostics.warning(
          "", fmt::format("{} strays by up to {} m, since its skin is flattened in "
                          "some frame, or it travels too far from its bones",
                          in_quotes(recording.meshes.front().shape.name), to_text(error)));
    }
    constexpr std::size_t widely_played = 256;  // WebGL 2 promises a texture of so many layers.
    if (basis.targets.size() > widely_played) {
      diagnostics.warning(
          "", fmt::format("{} takes {} morph targets, which some players refuse; a shorter time or "
                          "a greater vertex error takes fewer",
                          in_quotes(recording.meshes.front().shape.name), basis.targets.size()));
    }
    if (!basis.targets.empty()) {
      add_morph_targets(file, avatar().blueprint.model(), recording, places, basis, baked.name);
      baked.morph_targets += basis.targets.size();
      weights[places.front().node] = std::move(basis.weights);
    }
  }

  BakedFile run(const BakeCallbacks& callbacks, Diagnostics& diagnostics) {
    constexpr double writing = 0.02;  // Its fraction of the time.
    const double simulating = soft.empty() ? 1.0 - writing : 0.6;
    StagedProgress progress(callbacks);
    progress.begin_stage(simulating);
    Recording recording = simulate(callbacks, progress);
    warn_if_far_away(recording.frames, diagnostics);

    BakedFile baked{.name = options.name,
                    .duration = schedule.time_of(schedule.frames),
                    .keys = recording.frames.size()};
    BakedWeights weights;
    for (std::size_t group = 0; group < recording.soft.size(); ++group) {
      const double fraction =
          static_cast<double>(group + 1) / static_cast<double>(recording.soft.size());
      progress.begin_stage(std::lerp(simulating, 1.0 - writing, fraction));
      bake_soft(recording.soft[group], progress, weights, baked, diagnostics);
    }
    add_animation(file, avatar().blueprint.model(), recording.frames, weights, schedule.fps,
                  baked.name);
    mark_as_baked(file.glb);
    baked.glb = file.glb.finish();
    progress.begin_stage(1.0);
    progress.report(1.0);
    return baked;
  }
};

Result<Bake> Bake::prepare(LoadedScene scene, const BakeOptions& options,
                           ParallelFor parallel_for) {
  Diagnostics diagnostics;
  const Index role = check_request(scene, options, diagnostics);
  const Schedule schedule =
      role == no_index ? Schedule() : plan_frames(scene, role, options, diagnostics);
  if (diagnostics.has_errors()) {
    return {std::nullopt, diagnostics};
  }
  const std::shared_ptr<const Avatar> avatar = scene.roles[role].avatar;
  std::vector<SoftGroup> soft = find_soft_groups(avatar->blueprint);
  const AllowedFolders folders(avatar->model_path, options.allowed_folders);
  check_sources(scene, role, options, diagnostics);
  BakeOptions named = options;
  Result<FigureFile> file = reading<FigureFile>(avatar->model_path, [&](Diagnostics& found) {
    FigureFile figure =
        avatar->model_file->format == gltf_format
            ? copy_original_file({SideFiles(avatar->model_path), read_bytes(avatar->model_path)},
                                 *avatar->model_file, soft, folders, found)
            : make_new_file(*avatar->model_file, soft, folders, found);
    warn_of_terms(avatar->own().model_file->licence, "a bake", found);
    write_rig_as_springs(*avatar,
                         {.solver = scene.solver,
                          .ground = scene.scene.environment.ground,
                          .parallel_for = parallel_for},
                         figure, found);
    named.name = name_animation(figure.glb.root, scene.roles[role], options.name, found);
    return figure;
  });
  diagnostics.append(file.diagnostics);
  for (const Outfit& outfit : avatar->outfits) {
    Diagnostics found;
    warn_of_terms(outfit.model_file ? outfit.model_file->licence : Licence(), "a bake", found);
    diagnostics.append(in_file(std::move(found), to_utf8(outfit.model_path)));
  }
  if (diagnostics.has_errors()) {
    return {std::nullopt, diagnostics};
  }
  if (options.loop) {
    repeat_scene(scene, schedule, diagnostics);
  } else {
    hold_clip_ends(scene, schedule);
  }
  Impl impl{Stage(std::move(scene), std::move(parallel_for)),
            std::move(named),
            options.character.value_or(0),
            schedule,
            std::move(soft),
            std::move(*file)};
  return {Bake(std::make_unique<Impl>(std::move(impl))), diagnostics};
}

Bake::Bake(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Bake::Bake(Bake&&) noexcept = default;
Bake& Bake::operator=(Bake&&) noexcept = default;
Bake::~Bake() = default;

const Stage& Bake::stage() const { return impl_->stage; }

Result<BakedFile> Bake::run(const BakeCallbacks& callbacks) {
  Result<BakedFile> result;
  if (std::exchange(impl_->has_run, true)) {
    result.diagnostics.error("", "a bake runs once; prepare another");
    return result;
  }
  try {
    return reading<BakedFile>(impl_->avatar().model_path,
                              [&](Diagnostics& found) { return impl_->run(callbacks, found); });
  } catch (const Cancelled&) {
    return result;
  }
}

}  // namespace flounce
