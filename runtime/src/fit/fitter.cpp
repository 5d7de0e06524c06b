#include "fit/fitter.hpp"

#include <algorithm>

#include "clipping/summary.hpp"
#include "fit/as_springs.hpp"
#include "fit/batches.hpp"
#include "fit/loss.hpp"
#include "fit/tuning.hpp"

namespace flounce::fitting {
namespace {

using clipping::Trial;

constexpr double least_gain = 0.05;  // As a loss: what a change must gain to be made at all.

/// The kinds of change that are compared before any values are tuned.
constexpr std::array<Tuning, 4> first_tunings{{{Obstacles::all, false},
                                               {Obstacles::all_but_arms, false},
                                               {Obstacles::all, true},
                                               {Obstacles::all_but_arms, true}}};

/// In a VRM a leg slips past a garment's tips until they are wide enough to stay on it. Nothing is
/// gained short of that, so a search would not get there. The trunk would leave them no room.
constexpr std::array<Tuning, 4> wide_tunings{{{.obstacles = Obstacles::legs, .width = 0.03F},
                                              {.obstacles = Obstacles::legs, .width = 0.06F},
                                              {.obstacles = Obstacles::legs, .width = 0.09F},
                                              {.obstacles = Obstacles::all, .width = 0.06F}}};

/// Subjects hardly touch one another, so each rig that is tried carries a tuning for every one.
class Fitter {
 public:
  Fitter(const ModelFile& file, const Blueprint& blueprint, const rigging::Anatomy& anatomy,
         const Clips& clips, const FitOptions& options, const Progress& progress)
      : file_(file),
        options_(options),
        blueprint_(options.for_vrm
                       ? compile(finished(blueprint.rig()), file.model).value.value_or(blueprint)
                       : blueprint),
        generations_(static_cast<std::size_t>(std::max(options.generations, 0))),
        gauge_(blueprint, clipping::Gauge::Rigs::same_body, most_triangles),
        subjects_(find_subjects(blueprint, anatomy, gauge_.parts())),
        tuner_{blueprint.rig(), subjects_, SkinColliders(anatomy, blueprint.rig()), anatomy.size,
               options.for_vrm},
        loss_{anatomy.size, options.is_starter},
        batches_(batches_of(clips)),
        counter_(frame_count(), progress),
        best_(subjects_.size()) {}

  std::optional<FittedRig> run() && {
    if (subjects_.empty() || batches_.empty()) {
      return FittedRig{.rig = finished(tuner_.original)};
    }
    original_ = std::move(readings_of({&blueprint_, 1}, batches_).front());
    if (counter_.is_cancelled()) {
      return std::nullopt;
    }
    before_ = summarise(gauge_, original_);
    choose(first_candidates());
    if (generations_ > 0) {
      choose({evolve()});
    }
    const std::optional<Outcome> outcome = confirm();
    if (!outcome) {
      return std::nullopt;
    }
    FittedRig fitted{.rig = finished(tuner_.rig_for(outcome->candidate))};
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
      if (outcome->candidate[subject] != Tuning{}) {
        fitted.changes.push_back(change_of(subject, *outcome));
      }
    }
    return fitted;
  }

 private:
  using Candidate = std::vector<Tuning>;                  ///< A tuning for each subject.
  using Readings = std::vector<clipping::TrialReadings>;  ///< Of one rig, in some batches.

  struct Best {
    Tuning tuning;
    double loss = 0.0;
  };

  struct Outcome {
    Candidate candidate;
    ClipClipping figures;
  };

  /// As it is tried, and as it is given in the end: for a VRM, as spring bones.
  [[nodiscard]] Rig finished(const Rig& rig) const {
    const Result<Blueprint> blueprint =
        options_.for_vrm ? compile(rig, file_.model) : Result<Blueprint>();
    Losses ignored;  // The rig is changed on purpose.
    return blueprint ? as_springs(*blueprint, vrm_version_for(file_), ignored).rig : rig;
  }

  /// Each batch is played by the original, the first candidates, the search's result and the
  /// confirmation, and by the generations whose turn it is.
  [[nodiscard]] std::size_t frame_count() const {
    std::size_t frames = 0;
    for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
      const std::size_t turns = (generations_ + batches_.size() - 1 - batch) / batches_.size();
      frames += batches_[batch].frame_count() *
                (2 + first_tunings.size() + (options_.for_vrm ? wide_tunings.size() : 0) +
                 (generations_ > 0 ? 1 : 0) + turns * Evolution::population);
    }
    return frames;
  }

  std::vector<Readings> readings_of(std::span<const Blueprint> rigs,
                                    std::span<const Trial> batches) {
    return run_trials(gauge_, rigs, batches, trial_options(options_), counter_);
  }

  /// A candidate that does not compile stands for the rig as it was, and so gains nothing.
  std::vector<ClipClipping> try_out(std::span<const Candidate> candidates,
                                    std::span<const Trial> batches) {
    std::vector rigs(candidates.size(), blueprint_);
    clipping::run_tasks(options_.parallel_for, candidates.size(), [&](std::size_t candidate) {
      rigs[candidate] = compile(finished(tuner_.rig_for(candidates[candidate])), file_.model)
                            .value.value_or(blueprint_);
    });
    const std::vector<Readings> readings = readings_of(rigs, batches);
    std::vector<ClipClipping> results;
    for (std::size_t rig = 0; rig < rigs.size() && !counter_.is_cancelled(); ++rig) {
      results.push_back(summarise(gauge_, readings[rig]));
    }
    return results;
  }

  [[nodiscard]] double loss_of(std::size_t subject, const Tuning& tuning,
                               const ClipClipping& before, const ClipClipping& after) const {
    constexpr double weight_decay = 0.005;  // Holds a value that does not matter where it was.
    const std::span parts = subjects_[subject].measured;
    double loss = loss_(figures_of_parts(before, parts), figures_of_parts(after, parts));
    for (const float gene : tuning.genome) {
      loss += weight_decay * gene * gene;
    }
    return loss + (tuning.as_cloth ? price_of_cloth : 0.0);
  }

  [[nodiscard]] bool may_be_cloth(std::size_t subject) const {
    Candidate alone(subjects_.size());
    alone[subject] = first_tunings.back();
    return options_.cloth && !options_.for_vrm && !subjects_[subject].garment_bones.empty() &&
           compile(tuner_.rig_for(alone), file_.model);
  }

  [[nodiscard]] std::vector<Candidate> first_candidates() const {
    std::vector<Candidate> candidates(first_tunings.size());
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
      const bool cloth = may_be_cloth(subject);
      for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate) {
        Tuning& tuning = candidates[candidate].emplace_back(first_tunings[candidate]);
        if (tuning.as_cloth && !cloth) {  // The turn goes to a thicker and a stiffer part instead.
          tuning = {tuning.obstacles, false, {1.5F, 1.0F, 0.0F, 0.0F, 0.0F}};
        }
      }
    }
    for (std::size_t turn = 0; options_.for_vrm && turn < wide_tunings.size(); ++turn) {
      Candidate& candidate = candidates.emplace_back();
      for (const Subject& subject : subjects_) {
        candidate.push_back(subject.garment_bones.empty() ? Tuning{} : wide_tunings[turn]);
      }
    }
    return candidates;
  }

  /// Tries the candidates on every batch, and keeps each subject's best so far.
  void choose(const std::vector<Candidate>& candidates) {
    const std::vector<ClipClipping> results = try_out(candidates, batches_);
    for (std::size_t candidate = 0; candidate < results.size(); ++candidate) {
      for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
        const Tuning& tuning = candidates[candidate][subject];
        if (const double loss = loss_of(subject, tuning, before_, results[candidate]);
            loss < best_[subject].loss) {
          best_[subject] = {tuning, loss};
        }
      }
    }
  }

  /// Searches on from each subject's best, one batch to a generation.
  Candidate evolve() {
    constexpr float first_step = 0.9F;
    constexpr float last_step = 0.35F;
    Candidate means(subjects_.size());
    std::ranges::transform(best_, means.begin(), &Best::tuning);
    std::vector<Evolution> searches;
    for (const Tuning& start : means) {
      searches.emplace_back(start.genome);
    }
    for (std::size_t generation = 0; generation < generations_; ++generation) {
      const float fraction = static_cast<float>(generation) / static_cast<float>(generations_);
      run_generation(generation % batches_.size(), std::lerp(first_step, last_step, fraction),
                     searches, means);
    }
    return means;
  }

  void run_generation(std::size_t batch, float step, std::span<Evolution> searches,
                      Candidate& means) {
    std::vector candidates(Evolution::population, means);
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
      const auto& offspring = searches[subject].ask(step);
      for (std::size_t child = 0; child < candidates.size(); ++child) {
        candidates[child][subject].genome = offspring[child];
      }
    }
    const std::vector<ClipClipping> results = try_out(candidates, {&batches_[batch], 1});
    if (counter_.is_cancelled()) {
      return;
    }
    const ClipClipping before = summarise(gauge_, {&original_[batch], 1});
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
      std::array<double, Evolution::population> losses{};
      for (std::size_t child = 0; child < candidates.size(); ++child) {
        losses[child] = loss_of(subject, candidates[child][subject], before, results[child]);
      }
      searches[subject].tell(losses);
      means[subject].genome = searches[subject].mean();
    }
  }

  /// Each subject's best was found in other company, and a new cloth can push its neighbour into
  /// the body. So they are tried together, and if that gains nothing, with each left out in turn.
  std::optional<Outcome> confirm() {
    Outcome least{Candidate(subjects_.size()), before_};
    Candidate all = least.candidate;
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
      all[subject] = best_[subject].loss < -least_gain ? best_[subject].tuning : Tuning{};
    }
    tuner_.keep_layers(all);
    const auto keep_least = [&](const std::vector<Candidate>& candidates) {
      std::vector<ClipClipping> results = try_out(candidates, batches_);
      for (std::size_t candidate = 0; candidate < results.size(); ++candidate) {
        if (results[candidate].whole.clipping < least.figures.whole.clipping) {
          least = {candidates[candidate], std::move(results[candidate])};
        }
      }
    };
    keep_least({all});
    std::vector<Candidate> fewer;
    for (std::size_t subject = 0; least.candidate != all && subject < all.size(); ++subject) {
      if (all[subject] != Tuning{}) {
        fewer.emplace_back(all)[subject] = {};
        tuner_.keep_layers(fewer.back());
      }
    }
    if (!fewer.empty()) {
      keep_least(fewer);
    }
    return counter_.is_cancelled() ? std::nullopt : std::optional(std::move(least));
  }

  [[nodiscard]] FitChange change_of(std::size_t subject, const Outcome& outcome) const {
    const Subject& own = subjects_[subject];
    FitChange change{.name = own.name,
                     .what = tuner_.describe(outcome.candidate[subject]),
                     .before = figures_of_parts(before_, own.measured).clipping,
                     .after = figures_of_parts(outcome.figures, own.measured).clipping};
    for (const Index part : own.measured) {
      change.parts.push_back(gauge_.parts()[part].part);
    }
    return change;
  }

  const ModelFile& file_;
  const FitOptions& options_;
  Blueprint blueprint_;  ///< The original, as it is tried.
  std::size_t generations_;
  clipping::Gauge gauge_;
  std::vector<Subject> subjects_;
  Tuner tuner_;
  Loss loss_;
  std::vector<Trial> batches_;
  clipping::FrameCounter counter_;
  Readings original_;
  ClipClipping before_;  ///< The original's, in all batches.
  std::vector<Best> best_;
};

}  // namespace

ClippingOptions trial_options(const FitOptions& options) {
  return {.solver = options.solver, .ground = options.ground, .parallel_for = options.parallel_for};
}

std::optional<FittedRig> search_for_fit(const ModelFile& file, const Blueprint& blueprint,
                                        const rigging::Anatomy& anatomy, const Clips& clips,
                                        const FitOptions& options, const Progress& progress) {
  return Fitter(file, blueprint, anatomy, clips, options, progress).run();
}

}  // namespace flounce::fitting
