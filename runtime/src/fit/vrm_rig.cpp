#include "flounce/vrm_rig.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "fit/as_springs.hpp"
#include "fit/batches.hpp"
#include "fit/matching.hpp"
#include "fit/motion_record.hpp"

namespace flounce {
namespace {

/// False if the work is cancelled.
bool measure_deviation(const Blueprint& original, const Blueprint& springs, const Clips& clips,
                       const VrmRigOptions& options, const Progress& progress, VrmRig& made) {
  const std::vector<clipping::Trial> trials = fitting::batches_of(clips);
  std::size_t frames = 0;
  for (const clipping::Trial& trial : trials) {
    frames += 2 * trial.frame_count();
  }
  clipping::FrameCounter counter(frames, progress);
  const fitting::MotionRecord record(
      original, original, trials,
      {.solver = options.solver, .ground = options.ground, .parallel_for = options.parallel_for},
      counter);
  std::vector<std::vector<fitting::Strays>> strays(trials.size());
  clipping::run_tasks(options.parallel_for, trials.size(), [&](std::size_t trial) {
    strays[trial] = record.compare({&springs, 1}, trial, counter).front();
  });
  const Character namer(original);
  fitting::Strays whole;
  for (std::size_t part = 0; part < record.parts().size(); ++part) {
    fitting::Strays sum;
    std::ranges::for_each(strays, [&](const auto& in_trial) { sum += in_trial[part]; });
    whole += sum;
    made.parts.push_back(
        {record.parts()[part], std::string(namer.name_of(record.parts()[part])), sum.deviation()});
  }
  made.deviation = whole.deviation();
  return !counter.is_cancelled();
}

}  // namespace

Result<VrmRig> rig_for_vrm(const ModelFile& file, const Rig& rig, const Clips& clips,
                           const VrmRigOptions& options, const Progress& progress) {
  using namespace fitting;          // NOLINT(google-build-using-namespace)
  constexpr double matching = 0.8;  // Its fraction of the time.
  const Result<Blueprint> original = compile(rig, file.model);
  if (!original) {
    return {std::nullopt, original.diagnostics};
  }
  Losses losses;
  const std::optional<Rig> strands = nearest_strands(file, rig, *original, clips, options, losses,
                                                     stage_of(progress, 0.0, matching));
  Result<Blueprint> blueprint = strands ? compile(*strands, file.model) : Result<Blueprint>();
  if (!strands || !blueprint) {
    return {std::nullopt, blueprint.diagnostics};
  }
  VrmRig made{as_springs(*strands, *blueprint, vrm_version_for(file), losses).rig,
              std::move(losses.list)};
  Rig unlimited = made.rig;
  std::ranges::for_each(unlimited.strands, remove_limits);
  if (blueprint = compile(unlimited, file.model); !blueprint) {
    return {std::nullopt, blueprint.diagnostics};
  }
  if (options.measures && !clips.empty() &&
      !measure_deviation(*original, *blueprint, clips, options, stage_of(progress, matching, 1.0),
                         made)) {
    return {};
  }
  return {std::move(made)};
}

std::string to_string(const VrmLoss& loss) {
  constexpr std::size_t most = 4;
  std::string text = loss.what;
  for (std::size_t part = 0; part < std::min(loss.parts.size(), most); ++part) {
    text += (part == 0 ? ": " : ", ") + in_quotes(loss.parts[part]);
  }
  return loss.parts.size() > most ? fmt::format("{} and {} more", text, loss.parts.size() - most)
                                  : text;
}

}  // namespace flounce
