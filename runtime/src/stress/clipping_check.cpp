#include "stress/clipping_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "fit/progress.hpp"
#include "flounce/fit.hpp"
#include "stress/advice.hpp"
#include "stress/rig_paths.hpp"

namespace flounce::stress {
namespace {

constexpr double least_clipping = 0.04;    // On average, as a fraction of the model's size.
constexpr double least_frames = 0.25;      // The fraction that must have any.
constexpr double most_left_by_cure = 0.8;  // Of the clipping.

std::string describe_clipping(const ClippingReport& report, std::size_t part) {
  const ClippingFigures& all = report.all.parts[part].figures;
  const ClipClipping& worst = *std::ranges::max_element(
      report.clips, {}, [&](const ClipClipping& clip) { return clip.parts[part].figures.worst; });
  return fmt::format(
      "cuts the body in {:.0f}% of frames, by {:.0f} mm on average and worst at {:.1f} s of {}",
      100.0 * all.fraction, 1000.0 * all.clipping, worst.parts[part].figures.worst_time,
      in_quotes(worst.name));
}

std::optional<std::string> cure_for(const PartClipping& before, const PartClipping& after,
                                    std::span<const FitChange> changes) {
  const auto change = std::ranges::find_if(changes, [&](const FitChange& each) {
    return std::ranges::count(each.parts, before.part) > 0;
  });
  if (change == changes.end() ||
      after.figures.clipping > most_left_by_cure * before.figures.clipping) {
    return std::nullopt;
  }
  return fmt::format("tried {}, that fell to {:.0f} mm: run flounce fit", change->what,
                     1000.0 * after.figures.clipping);
}

}  // namespace

std::optional<std::vector<StressFinding>> check_clipping(const Avatar& avatar, const Clips& clips,
                                                         ClippingOptions options,
                                                         const Progress& progress) {
  const double size = size_of(avatar.blueprint.model());
  const auto shows = [&](const PartClipping& part) {
    return part.figures.clipping > least_clipping * size && part.figures.fraction > least_frames;
  };
  const std::optional before =
      measure_clipping(avatar.blueprint, clips, options, fitting::progress_of_step(progress, 0, 3));
  if (!before || std::ranges::none_of(before->all.parts, shows)) {
    return before ? std::optional(std::vector<StressFinding>()) : std::nullopt;
  }
  const Rig& rig = avatar.rig_file.rig;
  const Result<FittedRig> fitted = fit_rig(*avatar.model_file, rig, clips,
                                           {.solver = options.solver,
                                            .ground = options.ground,
                                            .generations = 0,
                                            .parallel_for = options.parallel_for},
                                           fitting::progress_of_step(progress, 1, 3));
  if (!fitted) {
    return std::nullopt;
  }
  options.reference = avatar.blueprint;
  const std::optional after = measure_clipping(
      compile(fitted->rig, avatar.model_file->model).value.value_or(avatar.blueprint), clips,
      options, fitting::progress_of_step(progress, 2, 3));
  if (!after) {
    return std::nullopt;
  }
  const bool is_humanoid =
      load_clips("builtin:idle", *avatar.model_file, {.humanoid = rig.humanoid}).value.has_value();
  std::vector<StressFinding> findings;
  for (std::size_t index = 0; index < before->all.parts.size(); ++index) {
    const PartClipping& part = before->all.parts[index];
    const auto tried = std::ranges::find(after->all.parts, part.part, &PartClipping::part);
    const std::optional<std::string> cure =
        cure_for(part, tried == after->all.parts.end() ? part : *tried, fitted->changes);
    // On what is no humanoid, a cut that nothing lessens is likely meant, as a flag's in its pole.
    if (shows(part) && (cure || is_humanoid)) {
      findings.push_back(
          {StressFault::clipping, part.part, part.figures.clipping,
           path_of(rig, avatar.blueprint, part.part),
           fmt::format(
               "{} {}; {}", title_of(part.part.kind, part.name), describe_clipping(*before, index),
               cure.value_or("a few changes were tried and did little; flounce fit tries more"))});
    }
  }
  return findings;
}

}  // namespace flounce::stress
