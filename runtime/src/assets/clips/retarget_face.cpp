#include <algorithm>

#include "assets/clips/clip_binding.hpp"
#include "assets/clips/expressions.hpp"
#include "assets/clips/retarget.hpp"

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

}  // namespace

std::vector<MorphTrack> mix_expressions(const ExpressionWeights& weights,
                                        const std::vector<float>& times,
                                        const std::map<std::string, Expression>& expressions) {
  ExpressionMixer mixer;
  std::map<Index, MorphTrack> tracks;
  for (const auto& [name, values] : weights) {
    mixer.add(name, expressions.at(name));
    for (const auto& [morph, whole] : expressions.at(name).morph_weights) {
      tracks[morph] = {morph, {.times = times}};
    }
  }
  std::vector<std::optional<float>> shown(weights.size());
  std::vector<float> morph_weights(tracks.empty() ? 0 : tracks.rbegin()->first + 1);
  for (std::size_t key = 0; key < times.size(); ++key) {
    std::ranges::transform(weights, shown.begin(),
                           [&](const auto& named) { return named.second[key]; });
    mixer.mix(shown, morph_weights);
    for (auto& [morph, track] : tracks) {
      track.weight.values.push_back(morph_weights[morph]);
    }
  }
  std::vector<MorphTrack> list;
  list.reserve(tracks.size());
  for (auto& [morph, track] : tracks) {
    list.push_back(std::move(track));
  }
  return list;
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
