#pragma once

#include <set>
#include <string>
#include <vector>

#include "flounce/clip.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// The first few in quotes, for a message.
[[nodiscard]] std::string list_some(const std::set<std::string>& names);

/// Whether it has bone rules, and they are not a VRM's.
[[nodiscard]] bool has_mmd_rules(const Model& model);

/// For each bone of `source`, the bone of `target` with its name or path, or no_index.
[[nodiscard]] std::vector<Index> match_bones(const Model& source, const Model& target);

/// Whether a clip leaves on the IK chain that reaches for `goal`.
[[nodiscard]] bool is_ik_on(const Clip& clip, Index goal, double seconds);

/// Rules add to a pose, so this gives each bone that the clip's rules change a key to start from.
void key_ruled_bones(Clip& clip, const Model& model);

/// Warns of what a file animates and the model lacks. If no track is left, it throws BadFile.
void report_unmatched(bool any_left, std::set<std::string> lost_bones,
                      std::set<std::string> lost_morphs, Diagnostics& diagnostics);

/// Points clips made for `source` at `target`. Tracks with no match are dropped with a warning;
/// if that is all of them, it throws BadFile.
void rebind_clips(std::vector<Clip>& clips, const Model& source, const Model& target,
                  const std::vector<Index>& matches, Diagnostics& diagnostics);

/// Likewise for morphs alone, and it never throws.
void rebind_morphs(std::vector<MorphTrack>& tracks, const Model& source, const Model& target,
                   Diagnostics& diagnostics);

/// Names what a clip animates in vain, if there is any. `kind` is plural.
void warn_of_lost(const std::string& kind, const std::set<std::string>& names,
                  Diagnostics& diagnostics);

}  // namespace flounce
