#include "autorig/chains.hpp"

#include <algorithm>

#include "model/branches.hpp"

namespace flounce::rigging {
namespace {

/// The children that a strand may take, with the longest branch first.
std::vector<Index> free_children(const Anatomy& anatomy, Index bone) {
  std::vector<Index> children = anatomy.bones[bone].children;
  std::erase_if(children, [&](Index child) {
    const BoneFacts& facts = anatomy.bones[child];
    return facts.in_use || facts.role == Role::helper || facts.role == Role::prop;
  });
  std::ranges::stable_sort(children, std::greater(), [&](Index child) {
    return glm::distance(anatomy.position(child), anatomy.position(bone)) +
           anatomy.bones[child].branch.reach;
  });
  return children;
}

/// An added tip carries on the way that the last bone was reached.
glm::vec3 tip_direction(const Anatomy& anatomy, std::span<const Index> line) {
  const Index from = line.size() > 1 ? line[line.size() - 2] : anatomy.bones[line[0]].parent;
  const glm::vec3 own_axis = lone_direction(
      anatomy.bones[line.back()].frame, from == no_index ? BoneFrame{} : anatomy.bones[from].frame);
  return from == no_index
             ? own_axis
             : direction_or(anatomy.position(line.back()) - anatomy.position(from), own_axis);
}

/// How far a line's last skin reaches past its bone, or 0 if most of it lies some other way.
float tip_of(const BoneFacts& last, const glm::vec3& direction) {
  std::vector<Measured> reaches;
  glm::vec3 lean(0.0F);
  for (const SkinPatch& patch : last.skin) {
    reaches.push_back({glm::dot(patch.point - last.frame.position, direction), patch.area});
    lean += (patch.point - last.frame.position) * (patch.area / last.area);
  }
  const bool ahead = glm::dot(direction_or(lean, {}), direction) > 0.5F;
  return ahead ? std::max(quantile(std::move(reaches), 0.95F), 0.0F) : 0.0F;
}

std::string without_digits(std::string name) {
  std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return name;
}

/// Whether a bone only gathers chains under it, as `HairRoot` or `スカート親` does.
bool is_hub(const Anatomy& anatomy, Index bone) {
  const auto chains = std::ranges::count_if(anatomy.bones[bone].children, [&](Index child) {
    return anatomy.bones[child].branch.weighted;
  });
  // The first of `Hair1`, `Hair2` and so on is a link of the chain, with skin or without.
  const bool numbered = std::ranges::any_of(anatomy.bones[bone].children, [&](Index child) {
    return without_digits(anatomy.bones[child].name) == without_digits(anatomy.bones[bone].name);
  });
  return chains >= 3 || (!anatomy.bones[bone].weighted && (chains > 1 || !numbered));
}

/// For each bone, whether it or one below it is a part of the body that moves skin.
std::vector<bool> bearers_of_body(const Anatomy& anatomy) {
  std::vector<bool> bears(anatomy.bones.size());
  for (auto index = static_cast<Index>(bears.size()); index-- > 0;) {
    const BoneFacts& bone = anatomy.bones[index];
    if (bone.weighted && (is_frame(bone.role) || bone.role == Role::digit)) {
      bears[index] = true;
    }
    if (bears[index] && bone.parent != no_index) {
      bears[bone.parent] = true;
    }
  }
  return bears;
}

bool is_worth_swinging(const Anatomy& anatomy, const Chain& chain) {
  const std::vector<Index>& line = chain.lines[0];
  const float span =
      glm::distance(anatomy.position(line.back()), anatomy.position(line[0])) + chain.tip;
  const bool rigid_mesh = line.size() == 1 && anatomy.bones[line[0]].holds_mesh;
  // A face rig has bones in a person's ears too, which are short.
  return !rigid_mesh && span > (chain.role == Role::ears ? 0.04F : 0.005F) * anatomy.size;
}

}  // namespace

Chain chain_from(const Anatomy& anatomy, Index root, Role role) {
  const float apart = 1e-4F * anatomy.size;
  Chain chain{role, {{root}}};
  for (std::size_t line = 0; line < chain.lines.size(); ++line) {
    for (Index bone = chain.lines[line][0];;) {
      const std::vector<Index> children = free_children(anatomy, bone);
      chain.whole &= children.size() == anatomy.bones[bone].children.size();
      if (children.empty()) {
        break;
      }
      for (const Index branch : std::span(children).subspan(1)) {
        if (anatomy.bones[branch].branch.weighted && anatomy.bones[branch].branch.reach > apart) {
          chain.lines.push_back({branch});
        }
      }
      // Where the line is not plain from the skeleton, it is written out bone by bone.
      chain.whole &= children[0] == anatomy.bones[bone].children[0];
      bone = children[0];
      if (glm::distance(anatomy.position(bone), anatomy.position(chain.lines[line].back())) >
          apart) {
        chain.lines[line].push_back(bone);
      } else {
        chain.whole = false;
      }
    }
  }
  chain.lines.erase(std::remove_if(chain.lines.begin() + 1, chain.lines.end(),
                                   [](const std::vector<Index>& line) { return line.size() < 2; }),
                    chain.lines.end());

  const std::vector<Index>& line = chain.lines[0];
  chain.tip_direction = tip_direction(anatomy, line);
  chain.length = chain.tip = tip_of(anatomy.bones[line.back()], chain.tip_direction);
  for (std::size_t i = 1; i < line.size(); ++i) {
    chain.length += glm::distance(anatomy.position(line[i]), anatomy.position(line[i - 1]));
  }
  const glm::vec3 end = anatomy.position(line.back()) + chain.tip_direction * chain.tip;
  chain.hang = std::max(anatomy.position(root).y - end.y, 0.0F) / std::max(chain.length, 1e-9F);
  return chain;
}

FoundChains find_chains(const Anatomy& anatomy) {
  const std::vector<BoneFacts>& bones = anatomy.bones;
  const std::vector<bool> bears_body = bearers_of_body(anatomy);
  std::vector<Role> handed_down(bones.size(), Role::unknown);  // From a hub to its chains.
  std::vector<bool> settled(bones.size());
  FoundChains found;
  for (Index index = 0; index < bones.size(); ++index) {
    const BoneFacts& bone = bones[index];
    const bool has_parent = bone.parent != no_index;
    settled[index] = bone.in_use || (has_parent && settled[bone.parent]);
    const Role role =
        bone.role == Role::unknown && has_parent ? handed_down[bone.parent] : bone.role;
    if (settled[index] || !swings(role) || bears_body[index] || !bone.branch.weighted) {
      continue;
    }
    if (is_hub(anatomy, index)) {
      handed_down[index] = role;
      continue;
    }
    settled[index] = true;
    if (Chain chain = chain_from(anatomy, index, role); is_worth_swinging(anatomy, chain)) {
      found.chains.push_back(std::move(chain));
    } else {
      found.stiff.push_back(index);
    }
  }
  return found;
}

}  // namespace flounce::rigging
