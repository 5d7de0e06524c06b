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

/// Strands do not collide with cloth, so a coat that hangs below the waist must be cloth too.
Rig with_coats_as_cloth(const Blueprint& starter, const rigging::BonelessSkirt& skirt) {
  const rigging::Anatomy& body = skirt.body;
  const clipping::Gauge gauge(starter, clipping::Gauge::Rigs::this_one, most_triangles);
  const std::vector<Subject> subjects = find_subjects(starter, body, gauge.parts());
  const auto hangs_over_skirt = [&](const std::string& name) {
    const rigging::BoneFacts& bone =
        *std::ranges::find(body.bones, name, &rigging::BoneFacts::name);
    return bone.role != rigging::Role::sleeves && bone.branch.lowest < skirt.cloth.pins[0].above;
  };
  std::vector<Tuning> tunings(subjects.size());
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    if (std::ranges::any_of(subjects[index].garment_bones, hangs_over_skirt)) {
      tunings[index] = {Obstacles::all, true};
    }
  }
  const Tuner tuner{starter.rig(), subjects, SkinColliders(body, starter.rig()), body.size};
  tuner.keep_layers(tunings);
  return tuner.rig_for(tunings);
}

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

std::optional<FittedRig> try_boneless_skirt(const Blueprint& starter,
                                            const rigging::Anatomy& anatomy, const Clips& clips,
                                            const ClippingOptions& options,
                                            const Progress& progress) {
  const std::optional<rigging::BonelessSkirt> skirt =
      rigging::find_boneless_skirt(starter.model(), anatomy);
  if (!skirt || clips.empty()) {
    return std::nullopt;
  }
  const std::vector<Rig> rigs = rigs_with_skirt(with_coats_as_cloth(starter, *skirt), *skirt);
  std::vector<Blueprint> blueprints;
  for (const Rig& rig : rigs) {
    const Result<Blueprint> blueprint = compile(rig, starter.shared_model());
    if (!blueprint) {
      return std::nullopt;
    }
    blueprints.push_back(*blueprint);
  }
  blueprints.push_back(starter);
  const clipping::Gauge gauge(blueprints.front(), clipping::Gauge::Rigs::same_body, most_triangles);
  const std::string& name = rigs.front().cloths.back().name;
  const Part cloth{PartKind::cloth,
                   blueprints.front().find(PartKind::cloth, name).value_or(no_index)};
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
  const double negligible = negligible_length * anatomy.size;
  const double most_drift = 0.03 * anatomy.size;  // More is a skirt that has slipped or ridden up.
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
