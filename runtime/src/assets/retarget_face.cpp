#include <algorithm>

#include "assets/clip_binding.hpp"
#include "assets/retarget.hpp"

namespace flounce {
namespace {

const BoneTrack* track_of(const Clip& clip, Index bone) {
  const auto track = std::ranges::find(clip.bones, bone, &BoneTrack::bone);
  return track != clip.bones.end() ? &*track : nullptr;
}

/// A VRM animation keeps an expression's weight in the X position of a node.
void add_expression(const BoneTrack& track, const Expression& expression,
                    std::span<const float> times, std::map<Index, std::vector<float>>& weights) {
  const Clip alone{.bones = {{.position = track.position}}};
  for (std::size_t key = 0; key < times.size(); ++key) {
    Transform node;
    sample_clip(alone, times[key], {&node, 1});
    float weight = std::clamp(node.position.x, 0.0F, 1.0F);
    if (expression.is_binary) {
      weight = weight > 0.5F ? 1.0F : 0.0F;
    }
    for (const auto& [morph, whole] : expression.morph_weights) {
      weights[morph].resize(times.size());
      weights[morph][key] += weight * whole;
    }
  }
}

}  // namespace

std::vector<MorphTrack> retarget_face(const Clip& clip, const SourceModel& source,
                                      const ModelFile& target, Diagnostics& diagnostics) {
  std::vector<MorphTrack> tracks = clip.morphs;
  rebind_morphs(tracks, source.model, *target.model, diagnostics);

  const std::vector<float> times = sample_times(clip);
  std::map<Index, std::vector<float>> weights;
  std::set<std::string> lost;
  for (const auto& [name, bone] : source.expression_bones) {
    const BoneTrack* track = track_of(clip, bone);
    if (track == nullptr) {
      continue;
    }
    if (const auto own = target.expressions.find(name); own != target.expressions.end()) {
      add_expression(*track, own->second, times, weights);
    } else {
      lost.insert(name);
    }
  }
  for (auto& [morph, values] : weights) {
    tracks.push_back({morph, {.times = times, .values = std::move(values)}});
  }
  warn_of_lost("expressions", lost, diagnostics);
  if (track_of(clip, source.gaze_bone) != nullptr) {
    diagnostics.warning("", "its gaze (lookAt) is not played");
  }
  return tracks;
}

}  // namespace flounce
