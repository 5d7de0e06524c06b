#include "flounce/vrm_rig.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "fit/as_springs.hpp"
#include "fit/batches.hpp"
#include "fit/matching.hpp"
#include "fit/motion_record.hpp"
#include "fit/progress.hpp"

namespace flounce {
namespace {

/// False if the work is cancelled.
bool measure_deviation(const Blueprint& original, const Blueprint& springs, const Clips& clips,
                       const ClippingOptions& options, const Progress& progress, VrmRig& made) {
  const std::vector<clipping::Trial> trials = fitting::batches_of(clips);
  std::size_t frames = 0;
  for (const clipping::Trial& trial : trials) {
    frames += 2 * trial.frame_count();
  }
  clipping::FrameCounter counter(frames, progress);
  const fitting::MotionRecord record(original, original, trials, options, counter);
  std::vector<std::vector<fitting::DeviationSums>> sums(trials.size());
  clipping::run_tasks(options.parallel_for, trials.size(), [&](std::size_t trial) {
    sums[trial] = record.compare({&springs, 1}, trial, counter).front();
  });
  const Character namer(original);
  fitting::DeviationSums whole;
  for (std::size_t part = 0; part < record.parts().size(); ++part) {
    fitting::DeviationSums sum;
    std::ranges::for_each(sums, [&](const auto& in_trial) { sum += in_trial[part]; });
    whole += sum;
    made.parts.push_back(
        {record.parts()[part], std::string(namer.name_of(record.parts()[part])), sum.deviation()});
  }
  std::ranges::stable_sort(made.parts, std::greater(),
                           [](const PartDeviation& part) { return part.deviation.mean; });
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
  const ClippingOptions trials{
      .solver = options.solver, .ground = options.ground, .parallel_for = options.parallel_for};
  Result<VrmConversion> vrm = convert_for_vrm(file, *original, clips, trials, options.keeps_limits,
                                              progress_between(progress, 0.0, matching));
  if (!vrm) {
    return {std::nullopt, vrm.diagnostics};
  }
  VrmRig made{vrm->springs, std::move(vrm->losses)};
  std::ranges::for_each(vrm->springs.strands, remove_limits);  // As most apps play it.
  const Result<Blueprint> played = compile(vrm->springs, file.model);
  if (!played) {
    return {std::nullopt, played.diagnostics};
  }
  if (options.measures && !clips.empty() &&
      !measure_deviation(*original, *played, clips, trials,
                         progress_between(progress, matching, 1.0), made)) {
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
