#include "outfits/namesakes.hpp"

#include <map>
#include <set>

#include "base/text.hpp"

namespace flounce::tailoring {
namespace {

using BonesByName = std::map<std::string, std::vector<Index>, std::less<>>;
using Affixes = std::pair<std::string, std::string>;

std::string plain_name(std::string_view name) {
  return lower_case(name.substr(name.find_last_of(":|") + 1));
}

bool is_word_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// The prefix and the suffix to take off the source's names, to find most of the target's bones.
Affixes find_affixes(const Mannequin& source, const Mannequin& target, const BonesByName& known) {
  constexpr std::size_t longest_affix = 40;
  const auto counts = [&](Index bone) {
    return target.roles.empty() || target.leads_to_role[bone];
  };
  std::map<Affixes, std::set<Index>> votes;
  for (Index bone = 0; bone < source.rest.size(); ++bone) {
    const std::string name = plain_name(source.model.bones[bone].name);
    for (std::size_t front = 0;
         !source.is_swung[bone] && front < name.size() && front <= longest_affix; ++front) {
      for (std::size_t back = 0; front + back < name.size() && back <= longest_affix; ++back) {
        const auto found =
            known.find(std::string_view(name).substr(front, name.size() - front - back));
        if (found != known.end() && counts(found->second.front())) {
          votes[{name.substr(0, front), name.substr(name.size() - back)}].insert(
              found->second.front());
        }
      }
    }
  }
  const auto has_role = [&](Index bone) {
    return target.roles.empty() || !target.role_of[bone].empty();
  };
  const bool needs_none = std::ranges::any_of(votes[{}], has_role);
  Affixes best;
  std::size_t most = 0;
  for (const auto& [affixes, bones] : votes) {
    const auto& [prefix, suffix] = affixes;
    // One bone shows no habit, so there the affix must stand apart: `Forehead` is no head.
    const bool stands_apart = (prefix.empty() || !is_word_letter(prefix.back())) &&
                              (suffix.empty() || !is_word_letter(suffix.front()));
    const bool is_habit = needs_none ? bones.size() >= std::max<std::size_t>(votes[{}].size(), 2)
                                     : bones.size() > 1 || stands_apart;
    if (affixes != Affixes() && is_habit && bones.size() > most) {
      best = affixes;
      most = bones.size();
    }
  }
  return best;
}

}  // namespace

std::vector<std::vector<Index>> find_namesakes(const Mannequin& source, const Mannequin& target) {
  BonesByName known;
  for (Index bone = 0; bone < target.rest.size(); ++bone) {
    known[plain_name(target.model.bones[bone].name)].push_back(bone);
  }
  const auto [prefix, suffix] = find_affixes(source, target, known);
  const std::size_t added = prefix.size() + suffix.size();
  std::vector<std::vector<Index>> namesakes;
  for (const Bone& bone : source.model.bones) {
    const std::string name = plain_name(bone.name);
    auto found = known.find(name);
    if (found == known.end() && name.size() > added && name.starts_with(prefix) &&
        name.ends_with(suffix)) {
      found = known.find(name.substr(prefix.size(), name.size() - added));
    }
    namesakes.push_back(found != known.end() ? found->second : std::vector<Index>());
  }
  return namesakes;
}

}  // namespace flounce::tailoring
