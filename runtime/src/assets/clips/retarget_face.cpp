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

}  // namespace

std::vector<MorphTrack> mix_expressions(const ExpressionWeights& weights,
                                        const std::vector<float>& times,
                                        const std::map<std::string, Expression>& expressions) {
  std::map<Index, std::vector<float>> sums;
  for (const auto& [name, values] : weights) {
    const Expression& expression = expressions.at(name);
    for (const auto& [morph, whole] : expression.morph_weights) {
      std::vector<float>& sum = sums[morph];
      sum.resize(times.size());
      for (std::size_t key = 0; key < times.size(); ++key) {
        const float weight = std::clamp(values[key], 0.0F, 1.0F);
        sum[key] += whole * (expression.is_binary ? static_cast<float>(weight > 0.5F) : weight);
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
