#include "flounce/stress.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "fit/progress.hpp"
#include "stress/advice.hpp"
#include "stress/jitter.hpp"
#include "stress/penetration.hpp"
#include "stress/rig_paths.hpp"
#include "stress/stretch.hpp"

namespace flounce {
namespace stress {
namespace {

/// The jump comes late, since a rig that feels it may stay tangled.
constexpr std::array trial_order{Trial::rest,     Trial::shake,  Trial::spin,
                                 Trial::drop,     Trial::starve, Trial::rest,
                                 Trial::teleport, Trial::jump,   Trial::clip};

Character placed_at_rest(const Blueprint& blueprint, Solver solver) {
  Character character(blueprint, solver);
  character.update({}, 0.0);
  return character;
}

/// Keeps the worst case from the first trial that shows a fault, and counts resets. `kept` may be
/// blank.
void sum_up(Finding& kept, const Finding& next) {
  if (kept.amount > 0.0 && next.fault == StressFault::reset) {
    kept.amount += next.amount;
    return;
  }
  std::set<Index> bodies = kept.bodies;
  bodies.insert(next.bodies.begin(), next.bodies.end());
  // A fault that shows without a felt jump needs more than the jump's cure, so it comes first.
  const auto rank = [](const Finding& each) {
    return std::tuple(each.felt_jump, each.trial, -each.amount);
  };
  if (kept.amount == 0.0 || rank(next) < rank(kept)) {
    kept = next;
  }
  kept.bodies = std::move(bodies);
}

/// One character's way through the trials.
class StressRun {
 public:
  StressRun(const Rig& rig, const Blueprint& blueprint, const StressOptions& options,
            const StressProgress& progress)
      : rig_(rig),
        clip_(options.clip.get()),
        progress_(progress),
        size_(size_of(blueprint.model())),
        character_(placed_at_rest(blueprint, options.solver)),
        outlines_(character_),
        penetration_(rig, blueprint, outlines_, size_),
        stretch_(character_, outlines_, size_) {}

  /// No value if it was cancelled.
  std::optional<Findings> run() && {
    for (const Trial trial : trial_order) {
      trial_ = trial;
      if (!(trial == Trial::rest ? rest() : move())) {
        return std::nullopt;
      }
      ++trials_done_;
    }
    return findings();
  }

 private:
  [[nodiscard]] Findings findings() const {
    std::map<std::tuple<std::string, StressFault, bool>, Finding> by_entry;
    for (const auto& [key, finding] : worst_) {
      const std::string path = path_of(rig_, character_.blueprint(), finding.part);
      sum_up(by_entry[{path, finding.fault, finding.ignored}], finding);
    }
    Findings found;
    for (const auto& [key, finding] : by_entry) {
      // Whatever else a part that diverges does is only a sign of that.
      const auto& path = std::get<std::string>(key);
      if (finding.fault == StressFault::reset ||
          !by_entry.contains({path, StressFault::reset, false})) {
        found.push_back(finding);
        found.back().name = character_.name_of(finding.part);
        found.back().path = path;
      }
    }
    return found;
  }

  [[nodiscard]] bool report_progress(double fraction_of_trial) const {
    return !progress_ || progress_((trials_done_ + fraction_of_trial) / trial_order.size());
  }

  bool rest() {
    JitterWatch jitter(character_, outlines_, size_);
    const std::vector<Update> updates = updates_of(Trial::rest, size_, 0.0);
    for (double second = 0.0; !jitter.done(); ++second) {
      for (const Update& update : updates) {
        play(update);
        jitter.observe();
        if (!report_progress(second / JitterWatch::longest_rest)) {
          return false;
        }
      }
      jitter.end_second();
    }
    jitter.report(seen_);
    keep_worst();
    return true;
  }

  bool move() {
    const bool plays_clip = trial_ == Trial::clip && clip_ != nullptr;
    const std::vector<Update> updates =
        updates_of(trial_, size_, plays_clip ? clip_->duration : 0.0);
    felt_jump_ = false;
    if (plays_clip) {
      start_clip();
    }
    double time = 0.0;
    for (std::size_t i = 0; i < updates.size(); ++i) {
      time += updates[i].seconds;
      if (plays_clip) {
        pose_clip(time);
      }
      play(updates[i]);
      if (!report_progress(static_cast<double>(i) / static_cast<double>(updates.size()))) {
        return false;
      }
    }
    return true;
  }

  /// The rig starts anew, so that it does not feel the leap from the rest pose.
  void start_clip() {
    pose_clip(0.0);
    character_.reset();
    character_.warm_up(1.0);
    character_.update({.pose = pose_}, 0.0);
  }

  /// Scale is left out, since shapes and lengths are measured as they are at rest.
  void pose_clip(double time) {
    const Model& model = character_.blueprint().model();
    pose_ = rest_pose(model);
    sample_clip(*clip_, time, pose_);
    for (std::size_t bone = 0; bone < pose_.size(); ++bone) {
      pose_[bone].scale = model.bones[bone].rest.scale;
    }
  }

  void play(const Update& update) {
    const Counters before = character_.counters();
    constexpr double least_jump = 5.0;  // In sizes of the model; no other trial moves so far.
    const bool jumps =
        glm::distance(update.root.position, character_.root().position) > least_jump * size_;
    if (update.teleport) {
      character_.teleport(*update.teleport);
    }
    character_.update({.pose = pose_, .root = update.root}, update.seconds);
    const Counters& after = character_.counters();
    felt_jump_ = felt_jump_ || (jumps && after.teleports == before.teleports);
    if (after.recoveries > before.recoveries) {
      seen_.push_back({StressFault::reset, after.last_recovered,
                       static_cast<double>(after.recoveries - before.recoveries)});
    }
    outlines_.refresh();
    penetration_.observe(seen_);
    stretch_.observe(seen_);
    keep_worst();
  }

  void keep_worst() {
    for (Finding& finding : seen_) {
      finding.trial = trial_;
      finding.felt_jump = felt_jump_;
      finding.bodies = {finding.body};
      sum_up(worst_[{finding.fault, finding.part.kind, finding.part.index, finding.ignored}],
             finding);
    }
    seen_.clear();
  }

  const Rig& rig_;
  const Clip* clip_;
  const StressProgress& progress_;
  double size_;  ///< m.
  Character character_;
  Outlines outlines_;
  PenetrationWatch penetration_;
  StretchWatch stretch_;

  Trial trial_ = Trial::rest;
  double trials_done_ = 0.0;
  bool felt_jump_ = false;
  std::vector<Transform> pose_;  ///< Empty for the rest pose.
  Findings seen_;                ///< In this frame.
  std::map<std::tuple<StressFault, PartKind, Index, bool>, Finding> worst_;
};

}  // namespace
}  // namespace stress

std::optional<std::vector<StressFinding>> stress_rig(const Rig& rig, const Blueprint& blueprint,
                                                     const StressOptions& options,
                                                     const StressProgress& progress) {
  // Most rigs need only the first of three runs, so each has half of the progress that is left.
  double left = 1.0;
  const stress::Retest test = [&](const Rig& tried, const Blueprint& compiled) {
    left /= 2.0;
    const Progress share = fitting::progress_between(progress, 1.0 - 2.0 * left, 1.0 - left);
    return stress::StressRun(tried, compiled, options, share).run();
  };
  const std::optional<stress::Findings> findings = test(rig, blueprint);
  auto advice = findings ? stress::advise(rig, blueprint, *findings, test) : std::nullopt;
  return advice && (!progress || progress(1.0)) ? advice : std::nullopt;
}

}  // namespace flounce
