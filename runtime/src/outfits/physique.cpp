// The roles of a whole figure's bones, or of those of a part of one.
#include <array>

#include "assets/clips/clip_target.hpp"
#include "assets/clips/name_parts.hpp"
#include "flounce/outfit.hpp"
#include "model/humanoid_roles.hpp"
#include "outfits/mannequin.hpp"

namespace flounce {
namespace {

/// A word of a bone's name, or two run together, and the roles that bones so named play, downward.
struct RoleWord {
  std::string_view word;
  std::array<std::string_view, 3> roles;
};

constexpr auto trunk_words = std::to_array<RoleWord>({{"upperchest", {"upperChest"}},
                                                      {"chest", {"chest", "upperChest"}},
                                                      {"spine", {"spine", "chest", "upperChest"}},
                                                      {"hips", {"hips"}},
                                                      {"hip", {"hips"}},
                                                      {"pelvis", {"hips"}},
                                                      {"neck", {"neck"}},
                                                      {"head", {"head"}}});

constexpr auto limb_words = std::to_array<RoleWord>({{"upperarm", {"UpperArm"}},
                                                     {"lowerarm", {"LowerArm"}},
                                                     {"forearm", {"LowerArm"}},
                                                     {"elbow", {"LowerArm"}},
                                                     {"arm", {"UpperArm"}},
                                                     {"shoulder", {"Shoulder"}},
                                                     {"clavicle", {"Shoulder"}},
                                                     {"hand", {"Hand"}},
                                                     {"wrist", {"Hand"}},
                                                     {"upperleg", {"UpperLeg"}},
                                                     {"upleg", {"UpperLeg"}},
                                                     {"thigh", {"UpperLeg"}},
                                                     {"lowerleg", {"LowerLeg"}},
                                                     {"knee", {"LowerLeg"}},
                                                     {"shin", {"LowerLeg"}},
                                                     {"calf", {"LowerLeg"}},
                                                     {"leg", {"UpperLeg", "LowerLeg"}},
                                                     {"foot", {"Foot"}},
                                                     {"ankle", {"Foot"}}});

/// A bone whose name holds a role's word, and `extra` more.
struct Candidate {
  Index bone;
  std::string side;
  const RoleWord* word;
  std::size_t extra;
};

std::optional<Candidate> candidate_of(Index bone, const NameParts& name) {
  const std::vector<std::string>& words = name.words;
  for (const RoleWord& each :
       name.side.empty() ? std::span<const RoleWord>(trunk_words) : limb_words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
      const bool is_pair = at + 1 < words.size() && words[at] + words[at + 1] == each.word;
      if (is_pair || words[at] == each.word) {
        return Candidate{bone, name.side, &each, words.size() - (is_pair ? 2 : 1)};
      }
    }
  }
  return std::nullopt;
}

/// The body's bones share a prefix, if any, so a name with more to it is an ornament's.
Humanoid roles_by_name(const tailoring::Mannequin& figure) {
  std::vector<Candidate> candidates;
  std::vector<bool> holds_mesh(figure.rest.size());
  for (const Mesh& mesh : figure.model.meshes) {
    if (mesh.node != no_index && mesh.skin.front().bone != mesh.node) {
      holds_mesh[mesh.node] = true;
    }
  }
  for (Index bone = 0; bone < figure.rest.size(); ++bone) {
    const NameParts name(figure.model.bones[bone].name);
    if (const auto found = candidate_of(bone, name);
        found && !name.is_helper() && !figure.is_swung[bone] && !holds_mesh[bone]) {
      candidates.push_back(*found);
    }
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::extra);
  Humanoid roles;
  for (const auto& [bone, side, word, extra] : candidates) {
    for (const std::string_view role : word->roles) {
      if (role.empty() || extra > candidates.front().extra) {
        break;
      }
      const auto [role_bone, is_new] = roles.try_emplace(side + std::string(role), bone);
      if (is_new || !is_below(figure.model, bone, role_bone->second)) {
        break;
      }
    }
  }
  return roles;
}

}  // namespace

Physique find_physique(const ModelFile& file, const Rig& rig) {
  const tailoring::Mannequin figure(*file.model, {}, rig);
  const ClipTarget whole{file, figure.roles};
  Humanoid roles = whole.roles(false);
  if (roles.empty()) {
    roles = roles_by_name(figure);
    override_roles(roles, figure.roles);
    // By shape alone, a wig's tails would pass for limbs.
    const Humanoid shaped = whole.roles(true);
    const auto fits = [&](const auto& role) {
      const auto named = roles.find(role.first);
      return !figure.is_swung[role.second] &&
             (named == roles.end() || role.first != "head" || named->second == role.second);
    };
    roles = !shaped.empty() && std::ranges::all_of(shaped, fits) ? shaped : roles;
  }
  return {std::move(roles), file.faces_backward};
}

}  // namespace flounce
