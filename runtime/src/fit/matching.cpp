#include "fit/matching.hpp"

#include <map>
#include <numeric>

#include "fit/as_springs.hpp"
#include "fit/as_strands.hpp"
#include "fit/batches.hpp"
#include "fit/evolution.hpp"
#include "fit/motion_record.hpp"
#include "fit/scaling.hpp"

namespace flounce::fitting {
namespace {

/// Searches for the values of every group of stand-ins at once, as they hardly touch one another.
class Matcher {
 public:
  Matcher(VrmVersion version, const StrandRig& strands, const Blueprint& reference,
          const Blueprint& original, const Clips& clips, const ClippingOptions& options,
          const Progress& progress)
      : has_lists_(version == VrmVersion::one),
        reference_(reference),
        options_(options),
        batches_(batches_of(clips)),
        counter_(frame_count(), progress),
        record_(original, reference, batches_, options, counter_),
        searches_(strands.stand_ins.size(), Evolution({})) {
    Losses ignored;  // They are counted for the rig that comes of this.
    springs_ = as_springs(reference, version, ignored);
    for (std::size_t group = 0; group < strands.stand_ins.size(); ++group) {
      for (const std::string& name : strands.stand_ins[group]) {
        groups_[name] = group;
      }
    }
  }

  /// False if the work is cancelled.
  bool tune(Rig& rig) {
    constexpr float first_step = 1.3F;
    constexpr float last_step = 0.25F;
    for (std::size_t generation = 0; generation < generations && !counter_.is_cancelled();
         ++generation) {
      run_generation(
          generation % batches_.size(),
          std::lerp(first_step, last_step, static_cast<float>(generation) / generations));
    }
    std::vector<Genome> means(searches_.size());
    std::ranges::transform(searches_, means.begin(), &Evolution::mean);
    for (Strand& strand : rig.strands) {
      apply(means, strand.name, strand);
    }
    return !counter_.is_cancelled();
  }

 private:
  static constexpr std::size_t generations = 18;
  static constexpr std::size_t rigs_in_step = 4;

  [[nodiscard]] std::size_t frame_count() const {
    std::size_t frames = 0;
    for (const clipping::Trial& batch : batches_) {
      frames += batch.frame_count() * (1 + generations * Evolution::population / batches_.size());
    }
    return frames;
  }

  void apply(std::span<const Genome> genomes, const std::string& source, Strand& strand) const {
    if (const auto group = groups_.find(source); group != groups_.end()) {
      const Genome& genes = genomes[group->second];
      scale(strand.stiffness, 1.8F, genes[0], 20.0F);
      std::ranges::for_each(strand.drag, [&](float& drag) { scale_loss(drag, 1.5F, genes[1]); });
      scale(strand.gravity_scale, 1.7F, genes[2], 4.0F);
      if (has_lists_) {
        tilt(strand.stiffness, 1.6F, genes[3], 20.0F);
        tilt(strand.gravity_scale, 1.5F, genes[4], 4.0F);
      }
    }
  }

  [[nodiscard]] Blueprint blueprint_for(std::span<const Genome> genomes) const {
    Rig rig = springs_.rig;
    for (std::size_t strand = 0; strand < rig.strands.size(); ++strand) {
      apply(genomes, springs_.sources[strand], rig.strands[strand]);
    }
    return compile(rig, reference_.shared_model()).value.value_or(reference_);
  }

  /// Where the motion is chaotic, keeping still is the nearest guess. So swing must match too.
  [[nodiscard]] double loss_of(std::size_t group, const Genome& genes,
                               std::span<const DeviationSums> parts) const {
    constexpr double weight_decay = 0.003;  // Holds a value that does not matter where it was.
    constexpr double swing_weight = 0.5;
    DeviationSums sum;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const auto own = groups_.find(reference_.strands()[record_.parts()[part].index].name);
      if (own != groups_.end() && own->second == group) {
        sum += parts[part];
      }
    }
    const double miss = sum.distance + swing_weight * std::abs(sum.own_swing - sum.swing);
    const double size = std::inner_product(genes.begin(), genes.end(), genes.begin(), 0.0);
    return std::log(miss + 1e-9) + weight_decay * size;
  }

  void run_generation(std::size_t batch, float step) {
    std::array<std::vector<Genome>, Evolution::population> candidates;
    for (Evolution& search : searches_) {
      const auto& offspring = search.ask(step);
      for (std::size_t child = 0; child < candidates.size(); ++child) {
        candidates[child].push_back(offspring[child]);
      }
    }
    std::array<std::vector<DeviationSums>, Evolution::population> sums;
    clipping::run_tasks(
        options_.parallel_for, candidates.size() / rigs_in_step, [&](std::size_t task) {
          std::vector<Blueprint> rigs;
          for (const auto& candidate :
               std::span(candidates).subspan(task * rigs_in_step, rigs_in_step)) {
            rigs.push_back(blueprint_for(candidate));
          }
          std::ranges::move(record_.compare(rigs, batch, counter_), &sums[task * rigs_in_step]);
        });
    for (std::size_t group = 0; group < searches_.size(); ++group) {
      std::array<double, Evolution::population> losses{};
      for (std::size_t child = 0; child < losses.size(); ++child) {
        losses[child] = loss_of(group, candidates[child][group], sums[child]);
      }
      searches_[group].tell(losses);
    }
  }

  bool has_lists_;              ///< VRM 0.x has one value for a whole chain.
  const Blueprint& reference_;  ///< Of the strands, before they are tuned.
  const ClippingOptions& options_;
  std::vector<clipping::Trial> batches_;
  clipping::FrameCounter counter_;
  MotionRecord record_;
  std::vector<Evolution> searches_;
  SpringRig springs_;
  std::map<std::string, std::size_t> groups_;  ///< By the name of each stand-in.
};

void drop_or_keep_limits(StrandRig& strands, VrmVersion version, bool keeps_limits,
                         Losses& losses) {
  for (Strand& strand : strands.rig.strands) {
    if (!has_limits(strand)) {
      continue;
    }
    if (!keeps_limits) {
      losses.add("a VRM has no angle limits, so other values stand in for them", strand.name);
      strands.stand_ins.push_back({strand.name});
      remove_limits(strand);
    } else if (version == VrmVersion::zero) {
      losses.add("VRM 0.x has no angle limits", strand.name);
      remove_limits(strand);
    } else {
      losses.add("angle limits go in VRMC_springBone_limit, which most apps ignore", strand.name);
    }
  }
}

}  // namespace

Result<VrmConversion> convert_for_vrm(const ModelFile& file, const Blueprint& original,
                                      const Clips& clips, const ClippingOptions& options,
                                      bool keeps_limits, const Progress& progress) {
  const VrmVersion version = vrm_version_for(file);
  Losses losses;
  StrandRig strands = as_strands(original, losses);
  drop_or_keep_limits(strands, version, keeps_limits, losses);
  Result<Blueprint> blueprint = compile(strands.rig, file.model);
  if (blueprint && !strands.stand_ins.empty() && !clips.empty()) {
    if (!Matcher(version, strands, *blueprint, original, clips, options, progress)
             .tune(strands.rig)) {
      return {};
    }
    blueprint = compile(strands.rig, file.model);
  }
  if (!blueprint) {
    return {std::nullopt, blueprint.diagnostics};
  }
  Rig springs = as_springs(*blueprint, version, losses).rig;
  return {VrmConversion{*blueprint, std::move(springs), std::move(losses.list)}};
}

}  // namespace flounce::fitting
