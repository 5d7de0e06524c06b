#include "flounce/fit.hpp"

#include <fmt/core.h>

#include "autorig/survey.hpp"
#include "fit/comparison.hpp"
#include "fit/fitter.hpp"
#include "fit/matching.hpp"
#include "fit/progress.hpp"
#include "fit/skirt_trial.hpp"

namespace flounce {
namespace {

using namespace fitting;  // NOLINT(google-build-using-namespace)

/// Nothing if the work is cancelled.
std::optional<FittedRig> improve_rig(const ModelFile& file, const Blueprint& start,
                                     const Clips& clips, const FitOptions& options,
                                     const Progress& progress) {
  const rigging::Anatomy anatomy = rigging::surveyed(file, start.rig());
  const std::optional<FittedRig> skirted =
      options.is_starter && options.cloth && !options.for_vrm
          ? try_boneless_skirt(start, anatomy, clips, trial_options(options), progress)
          : std::nullopt;
  const Blueprint blueprint = skirted ? *compile(skirted->rig, file.model) : start;
  std::optional<FittedRig> fitted =
      search_for_fit(file, blueprint, anatomy, clips, options, progress);
  if (fitted && skirted) {
    fitted->changes.insert(fitted->changes.begin(), skirted->changes.front());
  }
  return fitted;
}

}  // namespace

Result<FittedRig> fit_rig(const ModelFile& file, const Rig& rig, const Clips& clips,
                          const FitOptions& options, const Progress& progress) {
  // The fractions of the time at which the conversion and the search end.
  const double converted = options.for_vrm ? 0.2 : 0.0;
  const double searched = options.compares ? 0.85 : 1.0;

  const Result<Blueprint> original = compile(rig, file.model);
  if (!original) {
    return {std::nullopt, original.diagnostics};
  }
  Result<VrmConversion> vrm;
  if (options.for_vrm) {
    vrm = convert_for_vrm(file, *original, clips, trial_options(options), false,
                          progress_between(progress, 0.0, converted));
    if (!vrm) {
      return {std::nullopt, vrm.diagnostics};
    }
  }
  std::optional<FittedRig> fitted =
      options.searches ? improve_rig(file, vrm ? vrm->strands : *original, clips, options,
                                     progress_between(progress, converted, searched))
                       : FittedRig{vrm ? vrm->springs : rig};
  if (!fitted) {
    return {};
  }
  if (vrm) {
    const VrmLoss starter{"the starter's links, limits and tapers give way to what a VRM holds"};
    fitted->losses = options.is_starter ? std::vector{starter} : vrm->losses;
  }
  if (options.compares) {
    Result<FitComparison> comparison =
        compare_fit(*original, fitted->rig, vrm ? std::optional(vrm->springs) : std::nullopt, clips,
                    trial_options(options), progress_between(progress, searched, 1.0));
    if (!comparison) {
      return {std::nullopt, comparison.diagnostics};
    }
    fitted->comparison = std::move(*comparison);
  }
  return {std::move(fitted)};
}

std::vector<std::string> describe(const FittedRig& fitted) {
  std::vector<std::string> sentences;
  sentences.reserve(fitted.losses.size() + fitted.changes.size());
  for (const VrmLoss& loss : fitted.losses) {
    sentences.push_back(fmt::format("For VRM: {}.", to_string(loss)));
  }
  for (const FitChange& change : fitted.changes) {
    sentences.push_back(fmt::format("Fitted \"{}\" {}: its clipping went from {:.0f} to {:.0f} mm.",
                                    change.name, change.what, 1000.0 * change.before,
                                    1000.0 * change.after));
  }
  return sentences;
}

}  // namespace flounce
