#include "clipping/trial.hpp"

#include <algorithm>
#include <ranges>
#include <thread>

#include "flounce/bone_rules.hpp"
#include "stage/clip_jumps.hpp"
#include "stage/props.hpp"

namespace flounce::clipping {
namespace {

// Seconds.
constexpr double warm_up = 1.0;
constexpr double blend_between = 0.3;
constexpr double blend_to_rest = 1.0;
constexpr double settling = 3.0;

int frames_in(double seconds) { return static_cast<int>(std::lround(seconds * clipping_fps)); }

int frames_in(const Excerpt& excerpt) { return std::max(frames_in(excerpt.to - excerpt.from), 1); }

/// Several rigs go through one trial in step, so that they share the work on its poses.
class TrialRun {
 public:
  TrialRun(std::span<const Blueprint> rigs, const ClippingOptions& options, FrameCounter& counter,
           const TrialVisitor& visit)
      : model_(rigs[0].model()), counter_(counter), visit_(visit) {
    const SharedProps props = *props_of({.environment = {.ground = options.ground}});
    ground_.position.y = options.ground.value_or(0.0);
    for (const Blueprint& rig : rigs) {
      Character& character = characters_.emplace_back(rig, options.solver);
      character.share_props(props);
      character.warm_up(warm_up);
    }
  }

  void run(const Trial& trial) && {
    for (const Excerpt& excerpt : trial.excerpts) {
      play(excerpt, trial.stride);
    }
    const std::vector<Transform> last = pose_;
    for (int frame = 1; frame <= frames_in(settling) && !counter_.is_cancelled(); ++frame) {
      take_pose(nullptr, 0.0);
      blend_from(last, frame / (blend_to_rest * clipping_fps));
      update();
    }
    show(true);
  }

 private:
  void play(const Excerpt& excerpt, int stride) {
    const Clip& clip = *excerpt.clip;
    const std::vector<Transform> last = pose_;
    for (int frame = 0; frame < frames_in(excerpt) && !counter_.is_cancelled(); ++frame) {
      const double time = excerpt.from + frame / clipping_fps;
      take_pose(&clip, looped_time(clip, time));
      blend_from(last, (frame + 1) / (blend_between * clipping_fps));
      const bool jumps = frame > 0 && jumps_between(clip, characters_[0].blueprint(),
                                                    time - 1.0 / clipping_fps, time);
      for (Character& character : characters_) {
        apply_physics_switches(clip, looped_time(clip, time), character);
        if (jumps) {
          character.cut();
        }
      }
      update();
      if (frame % stride == 0) {
        show(false);
      }
    }
  }

  void take_pose(const Clip* clip, double time) {
    pose_ = rest_pose(model_);
    morph_weights_.resize(model_.morphs.size());
    std::ranges::transform(model_.morphs, morph_weights_.begin(), &Morph::rest_weight);
    if (clip != nullptr) {
      sample_clip(*clip, time, pose_, morph_weights_);
    } else if (model_.bone_rules) {
      apply_rules_before_physics(*model_.bone_rules, pose_, morph_weights_);
    }
  }

  void blend_from(std::span<const Transform> last, double fraction) {
    const float t = glm::smoothstep(0.0F, 1.0F, static_cast<float>(fraction));
    for (std::size_t bone = 0; t < 1.0F && bone < last.size(); ++bone) {
      pose_[bone] = {glm::mix(last[bone].position, pose_[bone].position, t),
                     blend(last[bone].rotation, pose_[bone].rotation, t),
                     glm::mix(last[bone].scale, pose_[bone].scale, t)};
    }
  }

  void update() {
    for (Character& character : characters_) {
      character.update({.pose = pose_, .morph_weights = morph_weights_, .props = {&ground_, 1}},
                       1.0 / clipping_fps);
    }
    counter_.add(characters_.size());
  }

  void show(bool is_standing) const {
    if (!counter_.is_cancelled()) {
      visit_({characters_, pose_, is_standing});
    }
  }

  const Model& model_;
  FrameCounter& counter_;
  const TrialVisitor& visit_;
  std::vector<Character> characters_;
  WorldTransform ground_;
  std::vector<Transform> pose_;
  std::vector<float> morph_weights_;
};

}  // namespace

std::size_t Trial::frame_count() const {
  int count = frames_in(settling);
  for (const Excerpt& excerpt : excerpts) {
    count += frames_in(excerpt);
  }
  return static_cast<std::size_t>(count);
}

bool FrameCounter::add(std::size_t frames) {
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + frames, total_);
  if (progress_ && !is_cancelled_) {
    is_cancelled_ = !progress_(static_cast<double>(done_) / static_cast<double>(total_));
  }
  return !is_cancelled_;
}

void play_trial(const Trial& trial, std::span<const Blueprint> rigs, const ClippingOptions& options,
                FrameCounter& counter, const TrialVisitor& visit) {
  TrialRun(rigs, options, counter, visit).run(trial);
}

std::vector<std::vector<TrialReadings>> run_trials(const Gauge& gauge,
                                                   std::span<const Blueprint> rigs,
                                                   std::span<const Trial> trials,
                                                   const ClippingOptions& options,
                                                   FrameCounter& counter) {
  // Rigs in step share work, but not so many that a core would idle.
  const std::size_t rigs_in_step = std::clamp<std::size_t>(
      rigs.size() * trials.size() / std::max(std::thread::hardware_concurrency(), 1U), 1, 4);
  const std::size_t groups = (rigs.size() + rigs_in_step - 1) / rigs_in_step;
  std::vector readings(rigs.size(), std::vector<TrialReadings>(trials.size()));
  const auto run = [&](std::size_t task) {
    const std::size_t trial = task % trials.size();
    const std::size_t first = task / trials.size() * rigs_in_step;
    const std::span group = rigs.subspan(first, std::min(rigs_in_step, rigs.size() - first));
    Gauge::Frame frame;
    play_trial(trials[trial], group, options, counter, [&](const TrialFrame& now) {
      gauge.animate(now.characters[0], now.pose, frame);
      for (std::size_t rig = 0; rig < group.size(); ++rig) {
        TrialReadings& own = readings[first + rig][trial];
        std::vector<Reading>& list = now.is_standing ? own.standing : own.frames.emplace_back();
        list.resize(gauge.parts().size());
        gauge.measure(now.characters[rig], frame, list);
      }
    });
  };
  run_tasks(options.parallel_for, groups * trials.size(), run);
  return readings;
}

void run_tasks(const ParallelFor& parallel_for, std::size_t count,
               const std::function<void(std::size_t)>& task) {
  if (parallel_for) {
    parallel_for(count, task);
  } else {
    std::ranges::for_each(std::views::iota(std::size_t{0}, count), task);
  }
}

}  // namespace flounce::clipping
