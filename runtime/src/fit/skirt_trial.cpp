#include "fit/skirt_trial.hpp"

#include <algorithm>

#include "autorig/boneless_skirt.hpp"
#include "autorig/names.hpp"
#include "clipping/summary.hpp"
#include "fit/batches.hpp"
#include "fit/loss.hpp"
#include "fit/tuning.hpp"

namespace flounce::fitting {
namespace {

/// A thin and a thick one, since a stiff, flared skirt needs more room than a soft one.
std::vector<Rig> rigs_with_skirt(Rig rig, const rigging::BonelessSkirt& skirt) {
  refit_skin_colliders(skirt.body, rig);
  Cloth cloth = as_garment(skirt.cloth, skirt.body.size);
  cloth.colliders = SkinColliders(skirt.body, rig).groups(false);
  cloth.allow_overlap = true;
  rigging::add_named(rig.cloths, cloth);
  std::vector rigs(2, rig);
  rigs.back().cloths.back().thickness = rigging::to_digits(3.0F * cloth.thickness, 2);
  return rigs;
}

}  // namespace

std::optional<FittedRig> try_boneless_skirt(const Rig& starter, const Blueprint& skinned,
                                            const ModelFile& file, const rigging::Anatomy& anatomy,
                                            const Clips& clips, const ClippingOptions& options,
                                            const Progress& progress) {
  const std::optional<rigging::BonelessSkirt> skirt =
      rigging::find_boneless_skirt(*file.model, anatomy);
  if (!skirt || clips.empty()) {
    return std::nullopt;
  }
  const std::vector<Rig> rigs = rigs_with_skirt(starter, *skirt);
  std::vector<Blueprint> blueprints;
  for (const Rig& rig : rigs) {
    const Result<Blueprint> blueprint = compile(rig, file.model);
    if (!blueprint) {
      return std::nullopt;
    }
    blueprints.push_back(*blueprint);
  }
  blueprints.push_back(skinned);
  const clipping::Gauge gauge(blueprints.front(), clipping::Gauge::Rigs::same_body, most_triangles);
  const Part cloth{PartKind::cloth, static_cast<Index>(starter.cloths.size())};
  const auto part = std::ranges::find(gauge.parts(), cloth, &clipping::LoosePart::part);
  if (part == gauge.parts().end()) {
    return std::nullopt;
  }

  // It is short beside the search that follows, so it can be cancelled but shows no progress.
  const Progress waiting = [&](double /*fraction*/) { return !progress || progress(0.0); };
  clipping::FrameCounter counter(1, waiting);
  const auto readings = run_trials(gauge, blueprints, batches_of(clips), options, counter);
  if (counter.is_cancelled()) {
    return std::nullopt;
  }
  const auto figures_of = [&](const auto& trials) {
    return summarise(gauge, trials).parts[part - gauge.parts().begin()].figures;
  };
  const double negligible = 0.005 * anatomy.size;
  const double most_drift = 0.03 * anatomy.size;
  const double before = figures_of(readings.back()).clipping;
  double to_beat = before;
  std::optional<FittedRig> best;
  for (std::size_t rig = 0; rig < rigs.size(); ++rig) {
    const ClippingFigures after = figures_of(readings[rig]);
    if (std::log((to_beat + negligible) / (after.clipping + negligible)) > price_of_cloth &&
        after.drift < most_drift) {
      to_beat = after.clipping;
      best = {rigs[rig], {{part->name, {}, "as cloth, since it has no bones", before, to_beat}}};
    }
  }
  return best;
}

}  // namespace flounce::fitting
