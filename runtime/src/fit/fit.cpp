#include "flounce/fit.hpp"

#include <fmt/core.h>

#include "fit/as_springs.hpp"
#include "fit/fitter.hpp"
#include "fit/matching.hpp"
#include "fit/skirt_trial.hpp"

namespace flounce {
namespace {

using namespace fitting;  // NOLINT(google-build-using-namespace)

Result<FittedRig> fit_for_vrm(const ModelFile& file, const Rig& rig, const Blueprint& original,
                              const Clips& clips, const FitOptions& options,
                              const Progress& progress) {
  constexpr double matching = 0.2;  // Its fraction of the time.
  Losses losses;
  const std::optional<Rig> strands = nearest_strands(
      file, rig, original, clips,
      {.solver = options.solver, .ground = options.ground, .parallel_for = options.parallel_for},
      losses, stage_of(progress, 0.0, matching));
  const Result<Blueprint> blueprint = strands ? compile(*strands, file.model) : Result<Blueprint>();
  if (!strands || !blueprint) {
    return {std::nullopt, blueprint.diagnostics};
  }
  std::optional fitted =
      FittedRig{as_springs(*strands, *blueprint, vrm_version_for(file), losses).rig};
  if (options.searches) {
    const Progress rest = stage_of(progress, matching, 1.0);
    fitted = search_for_fit(file, *strands, *blueprint, clips, options, rest);
  }
  if (fitted) {
    const VrmLoss starter{"the starter's links, limits and tapers give way to what a VRM holds"};
    fitted->losses = options.is_starter ? std::vector{starter} : std::move(losses.list);
  }
  return {std::move(fitted)};
}

}  // namespace

Result<FittedRig> fit_rig(const ModelFile& file, const Rig& rig, const Clips& clips,
                          const FitOptions& options, const Progress& progress) {
  Result<Blueprint> blueprint = compile(rig, file.model);
  if (!blueprint) {
    return {std::nullopt, std::move(blueprint.diagnostics)};
  }
  if (options.for_vrm) {
    return fit_for_vrm(file, rig, *blueprint, clips, options, progress);
  }
  if (!options.searches) {
    return {FittedRig{rig}};
  }
  const std::optional<FittedRig> skirted =
      options.is_starter && options.cloth
          ? try_boneless_skirt(rig, *blueprint, file, anatomy_of(file, rig), clips,
                               trial_options(options), progress)
          : std::nullopt;
  if (!skirted) {
    return {search_for_fit(file, rig, *blueprint, clips, options, progress)};
  }
  blueprint = compile(skirted->rig, file.model);
  std::optional<FittedRig> fitted =
      search_for_fit(file, skirted->rig, *blueprint, clips, options, progress);
  if (fitted) {
    fitted->changes.insert(fitted->changes.begin(), skirted->changes.front());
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
