#include "assets/clips/clip_binding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "flounce/bone_rules.hpp"
#include "io/source_file.hpp"
#include "model/namesakes.hpp"

namespace flounce {
namespace {

template <typename Track, typename Named>
void rebind(std::vector<Track>& tracks, Index Track::* subject, const std::vector<Named>& sources,
            const std::vector<Index>& matches, std::set<std::string>& unmatched) {
  for (Track& track : tracks) {
    if (matches[track.*subject] == no_index) {
      unmatched.insert(sources[track.*subject].name);
    }
    track.*subject = matches[track.*subject];
  }
  std::erase_if(tracks, [&](const Track& track) { return track.*subject == no_index; });
}

}  // namespace

std::string list_some(const std::set<std::string>& names) {
  constexpr std::size_t most = 5;
  std::string text;
  std::size_t listed = 0;
  for (const std::string& name : names) {
    if (listed == most) {
      return fmt::format("{} and {} more", text, names.size() - most);
    }
    text += (listed++ > 0 ? ", " : "") + in_quotes(name);
  }
  return text;
}

bool has_mmd_rules(const Model& model) {
  return model.bone_rules && model.bone_rules->node_constraints.empty();
}

std::vector<Index> match_bones(const Model& source, const Model& target) {
  std::map<std::pair<Index, std::string_view>, Index> children;
  std::map<std::string_view, std::size_t> uses;
  for (Index bone = 0; bone < target.bones.size(); ++bone) {
    children.emplace(
        std::pair(target.bones[bone].parent, std::string_view(target.bones[bone].name)), bone);
    ++uses[target.bones[bone].name];
  }
  std::vector<Index> matches = match_by_name(source.bones, target.bones);
  // A repeated name is told apart by its parent, unless its twin shares that too.
  for (std::size_t bone = 0; bone < matches.size(); ++bone) {
    const auto& [name, parent, rest] = source.bones[bone];
    if (uses[name] < 2 || parent == no_index || matches[parent] == no_index ||
        (matches[bone] != no_index && target.bones[matches[bone]].parent == matches[parent])) {
      continue;
    }
    if (const auto child = children.find({matches[parent], name}); child != children.end()) {
      matches[bone] = child->second;
    }
  }
  return matches;
}

void key_ruled_bones(Clip& clip, const Model& model) {
  if (!clip.bone_rules) {
    return;
  }
  std::map<Index, std::size_t> places;
  for (std::size_t place = 0; place < clip.bones.size(); ++place) {
    places[clip.bones[place].bone] = place;
  }
  for (const Index bone : bones_ruled_before_physics(*clip.bone_rules)) {
    BoneTrack& track =
        places.contains(bone) ? clip.bones[places[bone]] : clip.bones.emplace_back(BoneTrack{bone});
    if (track.position.times.empty()) {
      track.position = {.times = {0.0F}, .values = {model.bones[bone].rest.position}};
    }
    if (track.rotation.times.empty()) {
      track.rotation = {.times = {0.0F}, .values = {model.bones[bone].rest.rotation}};
    }
  }
}

void report_unmatched(bool any_left, std::set<std::string> lost_bones,
                      std::set<std::string> lost_morphs, Diagnostics& diagnostics) {
  if (!any_left) {
    lost_bones.merge(lost_morphs);
    throw BadFile(lost_bones.empty()
                      ? "the file holds no animation"
                      : "none of its bones is in the model; it animates " + list_some(lost_bones));
  }
  warn_of_lost("bones", lost_bones, diagnostics);
  warn_of_lost("morphs", lost_morphs, diagnostics);
}

void rebind_morphs(std::vector<MorphTrack>& tracks, const Model& source, const Model& target,
                   Diagnostics& diagnostics) {
  std::set<std::string> lost;
  rebind(tracks, &MorphTrack::morph, source.morphs, match_by_name(source.morphs, target.morphs),
         lost);
  warn_of_lost("morphs", lost, diagnostics);
}

void warn_of_lost(const std::string& kind, const std::set<std::string>& names,
                  Diagnostics& diagnostics) {
  if (!names.empty()) {
    diagnostics.warning(
        "", fmt::format("it animates {} that are not in the model: {}", kind, list_some(names)));
  }
}

void rebind_clips(std::vector<Clip>& clips, const Model& source, const Model& target,
                  const std::vector<Index>& matches, Diagnostics& diagnostics) {
  const std::vector<Index> morph_matches = match_by_name(source.morphs, target.morphs);
  std::set<std::string> lost_bones;
  std::set<std::string> lost_morphs;
  bool any_left = false;
  for (Clip& clip : clips) {
    rebind(clip.bones, &BoneTrack::bone, source.bones, matches, lost_bones);
    rebind(clip.morphs, &MorphTrack::morph, source.morphs, morph_matches, lost_morphs);
    any_left = any_left || !clip.bones.empty() || !clip.morphs.empty();
  }
  report_unmatched(any_left, std::move(lost_bones), std::move(lost_morphs), diagnostics);
}

}  // namespace flounce
