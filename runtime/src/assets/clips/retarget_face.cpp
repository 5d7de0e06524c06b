#include <algorithm>

#include "assets/clips/clip_binding.hpp"
#include "assets/clips/retarget.hpp"
#include "assets/mmd/mmd.hpp"

namespace flounce {
namespace {

const BoneTrack* track_of(const Clip& clip, Index bone) {
  const auto track = std::ranges::find(clip.bones, bone, &BoneTrack::bone);
  return track != clip.bones.end() ? &*track : nullptr;
}

/// A VRM animation keeps an expression's weight in the X position of a node.
std::vector<float> weights_in(const BoneTrack& track, std::span<const float> times) {
  const Clip alone{.bones = {{.position = track.position}}};
  std::vector<float> weights;
  for (const float time : times) {
    Transform node;
    sample_clip(alone, time, {&node, 1});
    weights.push_back(node.position.x);
  }
  return weights;
}

/// Those that its file declares, and those that it has under MMD's names.
std::map<std::string, Expression> expressions_in(const ModelFile& file) {
  std::map<std::string, Expression> expressions = file.expressions;
  const std::vector<Morph>& morphs = file.model->morphs;
  for (const auto& [name, expression] : mmd_expressions) {
    if (const auto morph = std::ranges::find(morphs, name, &Morph::name); morph != morphs.end()) {
      expressions.emplace(expression,
                          Expression{{{static_cast<Index>(morph - morphs.begin()), 1.0F}}});
    }
  }
  return expressions;
}

/// The field by which other expressions override this one, or null.
ExpressionOverride Expression::* override_of(std::string_view name) {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  if (is_among({"blink", "blinkLeft", "blinkRight"})) {
    return &Expression::override_blink;
  }
  if (is_among({"lookUp", "lookDown", "lookLeft", "lookRight"})) {
    return &Expression::override_look_at;
  }
  return is_among({"aa", "ih", "ou", "ee", "oh"}) ? &Expression::override_mouth : nullptr;
}

float shown_weight(const Expression& expression, float weight) {
  return expression.is_binary ? static_cast<float>(weight > 0.5F) : std::clamp(weight, 0.0F, 1.0F);
}

/// The fraction of an expression that the others leave, at one key.
float left_by_overrides(const std::string& name, const ExpressionWeights& weights, std::size_t key,
                        const std::map<std::string, Expression>& expressions) {
  const auto field = override_of(name);
  float taken = 0.0F;
  for (const auto& [other_name, values] : weights) {
    const Expression& other = expressions.at(other_name);
    if (field != nullptr && other.*field != ExpressionOverride::none &&
        override_of(other_name) != field) {
      const float weight = shown_weight(other, values[key]);
      taken += other.*field == ExpressionOverride::block ? std::ceil(weight) : weight;
    }
  }
  return 1.0F - std::min(expressions.at(name).is_binary ? std::ceil(taken) : taken, 1.0F);
}

}  // namespace

std::vector<MorphTrack> mix_expressions(const ExpressionWeights& weights,
                                        const std::vector<float>& times,
                                        const std::map<std::string, Expression>& expressions) {
  std::map<Index, std::vector<float>> sums;
  for (const auto& [name, values] : weights) {
    const Expression& expression = expressions.at(name);
    for (std::size_t key = 0; key < times.size(); ++key) {
      const float weight = shown_weight(expression, values[key]) *
                           left_by_overrides(name, weights, key, expressions);
      for (const auto& [morph, whole] : expression.morph_weights) {
        sums[morph].resize(times.size());
        sums[morph][key] += whole * weight;
      }
    }
  }
  std::vector<MorphTrack> tracks;
  tracks.reserve(sums.size());
  for (auto& [morph, values] : sums) {
    tracks.push_back({morph, {.times = times, .values = std::move(values)}});
  }
  return tracks;
}

std::vector<MorphTrack> retarget_face(const Clip& clip, const SourceModel& source,
                                      const ModelFile& target, Diagnostics& diagnostics) {
  std::vector<MorphTrack> tracks = clip.morphs;
  rebind_morphs(tracks, source.model, *target.model, diagnostics);

  const std::vector<float> times = sample_times(clip);
  const std::map<std::string, Expression> expressions = expressions_in(target);
  ExpressionWeights weights;
  std::set<std::string> lost;
  for (const auto& [name, bone] : source.expression_bones) {
    const BoneTrack* track = track_of(clip, bone);
    if (track == nullptr) {
      continue;
    }
    if (expressions.contains(name)) {
      weights[name] = weights_in(*track, times);
    } else {
      lost.insert(name);
    }
  }
  std::ranges::move(mix_expressions(weights, times, expressions), std::back_inserter(tracks));
  warn_of_lost("expressions", lost, diagnostics);
  if (track_of(clip, source.gaze_bone) != nullptr) {
    diagnostics.warning("", "its gaze (lookAt) is not played");
  }
  return tracks;
}

}  // namespace flounce
