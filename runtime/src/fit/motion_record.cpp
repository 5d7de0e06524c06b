#include "fit/motion_record.hpp"

#include <algorithm>

#include "clipping/looseness.hpp"
#include "flounce/bone_rules.hpp"

namespace flounce::fitting {

DeviationSums& DeviationSums::operator+=(const DeviationSums& other) {
  count += other.count;
  distance += other.distance;
  worst = std::max(worst, other.worst);
  swing += other.swing;
  own_swing += other.own_swing;
  return *this;
}

Deviation DeviationSums::deviation() const {
  return count > 0.0 ? Deviation{distance / count, worst, swing / count} : Deviation{};
}

MotionRecord::MotionRecord(const Blueprint& rig, const Blueprint& reference,
                           std::span<const clipping::Trial> trials, ClippingOptions options,
                           clipping::FrameCounter& counter)
    : trials_(trials), options_(std::move(options)), frames_(trials.size()) {
  choose_samples(reference);
  const Model& model = rig.model();
  clipping::run_tasks(options_.parallel_for, trials.size(), [&](std::size_t trial) {
    std::vector<glm::mat4> matrices(model.bones.size());
    const auto record = [&](const clipping::TrialFrame& now) {
      const Character& character = now.characters.front();
      std::vector<Transform> pose(now.pose.begin(), now.pose.end());
      if (model.bone_rules) {
        apply_rules_after_physics(*model.bone_rules, pose);
      }
      model_matrices(model, pose, matrices);
      Frame& frame = frames_[trial].emplace_back();
      surface_.place_animated(character, {matrices, character.morph_weights()}, frame.animated);
      place_shown(character, frame.shown);
    };
    clipping::play_trial(trials[trial], {&rig, 1}, options_, counter, record);
  });
}

/// Each part has about as many, so that a small one can be tuned too.
void MotionRecord::choose_samples(const Blueprint& reference) {
  constexpr float samples_in_all = 1200.0F;
  constexpr float least_samples = 24.0F;
  const std::vector<Part> movers = clipping::movers_of_bones(reference);
  const std::vector<clipping::Drawable> drawables = clipping::find_drawables(reference, false);
  std::vector<std::vector<Index>> owners;  // Of each triangle of each drawable.
  std::vector<float> sizes;
  for (const clipping::Drawable& drawable : drawables) {
    owners.emplace_back();
    for (const auto& [weight, part] : clipping::looseness_of(drawable, reference, movers)) {
      Index owner = no_index;
      if (weight > 0.5F) {
        owner = static_cast<Index>(std::ranges::find(parts_, part) - parts_.begin());
        if (owner == parts_.size()) {
          parts_.push_back(part);
          sizes.push_back(0.0F);
        }
        sizes[owner] += 1.0F;
      }
      owners.back().push_back(owner);
    }
  }
  const float wanted = std::max(samples_in_all / static_cast<float>(parts_.size()), least_samples);
  std::vector<double> draws(parts_.size());
  for (std::size_t index = 0; index < drawables.size(); ++index) {
    std::vector<glm::uvec3> chosen;
    const std::size_t first = samples_.size();
    for (std::size_t triangle = 0; triangle < owners[index].size(); ++triangle) {
      const Index part = owners[index][triangle];
      if (part == no_index) {
        continue;
      }
      // The golden ratio's sequence, since an even stride could fall in step with a mesh's rows.
      draws[part] = std::fmod(draws[part] + std::numbers::phi, 1.0);
      if (const float weight = std::max(sizes[part] / wanted, 1.0F); draws[part] * weight < 1.0) {
        chosen.emplace_back(drawables[index].triangles[triangle].x);  // One corner is enough.
        samples_.push_back({.part = part, .weight = weight});
      }
    }
    if (!chosen.empty()) {
      chosen = surface_.add(reference.model(), drawables[index], std::move(chosen));
    }
    for (std::size_t sample = 0; sample < chosen.size(); ++sample) {
      samples_[first + sample].vertex = chosen[sample].x;
    }
  }
}

void MotionRecord::place_shown(const Character& character, std::vector<glm::vec3>& points) const {
  std::vector<glm::mat4> matrices(character.pose().size());
  character.write_model_matrices(matrices);
  surface_.place_shown(character, {matrices, character.morph_weights()}, points);
}

std::vector<std::vector<DeviationSums>> MotionRecord::compare(
    std::span<const Blueprint> rigs, std::size_t trial, clipping::FrameCounter& counter) const {
  std::vector sums(rigs.size(), std::vector<DeviationSums>(parts_.size()));
  std::vector<glm::vec3> points;
  auto frame = frames_[trial].begin();
  const auto measure = [&](const clipping::TrialFrame& now) {
    for (std::size_t rig = 0; rig < rigs.size(); ++rig) {
      place_shown(now.characters[rig], points);
      for (const auto [vertex, part, weight] : samples_) {
        const float distance = glm::distance(points[vertex], frame->shown[vertex]);
        sums[rig][part] += {weight, weight * distance, distance,
                            weight * glm::distance(frame->shown[vertex], frame->animated[vertex]),
                            weight * glm::distance(points[vertex], frame->animated[vertex])};
      }
    }
    ++frame;
  };
  clipping::play_trial(trials_[trial], rigs, options_, counter, measure);
  return sums;
}

}  // namespace flounce::fitting
