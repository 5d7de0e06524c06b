#include "outfits/bone_match.hpp"

#include "outfits/namesakes.hpp"

namespace flounce::tailoring {
namespace {

// How far from its expected place a match may rest, as fractions of the target's size.
constexpr float namesake_reach_to_dress = 0.02F;
constexpr float namesake_reach_to_transfer = 0.1F;
constexpr float reach_under_another_name = 1e-3F;

/// For each bone, whether it has children or a role.
std::vector<bool> find_joints(const Mannequin& figure) {
  std::vector<bool> is_joint = figure.leads_to_role;
  for (const Bone& bone : figure.model.bones) {
    if (bone.parent != no_index) {
      is_joint[bone.parent] = true;
    }
  }
  return is_joint;
}

/// The source's nodes that only hold meshes, as their namesakes do. Both files may have a `Hair`.
std::vector<bool> find_mesh_nodes(const Mannequin& source, const Mannequin& target,
                                  std::span<const std::vector<Index>> namesakes) {
  const std::vector<bool> is_joint = find_joints(source);
  const std::vector<bool> is_target_joint = find_joints(target);
  std::vector<bool> marks(source.rest.size());
  for (const Mesh& mesh : source.model.meshes) {
    if (mesh.node != no_index) {
      marks[mesh.node] = !is_joint[mesh.node] &&
                         std::ranges::none_of(namesakes[mesh.node],
                                              [&](Index other) { return is_target_joint[other]; });
    }
  }
  return marks;
}

class Matcher {
 public:
  Matcher(const Mannequin& source, const Mannequin& target, std::vector<Index>& twins)
      : source_(source),
        target_(target),
        namesakes_(find_namesakes(source, target)),
        is_mesh_node_(find_mesh_nodes(source, target, namesakes_)),
        twins_(twins),
        is_taken_(target.rest.size()) {
    for (const Index twin : twins) {
      if (twin != no_index) {
        is_taken_[twin] = true;
      }
    }
  }

  /// Names are the surer guide within one family of skeletons, and roles between two.
  void match_main_bones() {
    const auto named = std::ranges::count_if(
        source_.roles, [&](const auto& role) { return !namesakes_[role.second].empty(); });
    if (2 * named <= std::ssize(source_.roles)) {
      match_roles();
    }
    for (Index bone = 0; bone < twins_.size(); ++bone) {
      for (const Index other : namesakes_[bone]) {
        if (!source_.is_swung[bone] && !is_mesh_node_[bone] && are_alike(bone, other)) {
          pair(bone, other);
        }
      }
    }
    match_roles();
  }

  void match_the_rest(Purpose purpose, BoneMatch& match) {
    std::vector<std::vector<Index>> children(target_.rest.size());
    for (Index bone = 0; bone < children.size(); ++bone) {
      if (target_.parent_of(bone) != no_index) {
        children[target_.parent_of(bone)].push_back(bone);
      }
    }
    for (Index bone = 0; bone < twins_.size(); ++bone) {
      const Index parent = source_.parent_of(bone);
      if (twins_[bone] != no_index || parent == no_index ||
          (purpose == Purpose::dress && (source_.is_swung[bone] || is_mesh_node_[bone]))) {
        continue;
      }
      Warp& warp = match.warps[bone];
      if (source_.is_swung[parent]) {
        warp = match.warps[parent];  // A chain is followed from joint to joint.
      }
      const Index holder = match.holder_of(source_, parent);
      const glm::vec3 place = warp.point(source_.at(bone));
      pair_nearest(
          bone, namesakes_[bone], holder, place,
          purpose == Purpose::dress ? namesake_reach_to_dress : namesake_reach_to_transfer);
      if (purpose == Purpose::transfer && twins_[parent] != no_index) {
        pair_nearest(bone, children[twins_[parent]], holder, place, reach_under_another_name);
      }
      if (purpose == Purpose::transfer && twins_[bone] != no_index && source_.is_swung[bone]) {
        warp.from = source_.at(bone);
        warp.to = target_.at(twins_[bone]);
      }
    }
  }

 private:
  void pair(Index bone, Index other) {
    if (other != no_index && twins_[bone] == no_index && !is_taken_[other]) {
      twins_[bone] = other;
      is_taken_[other] = true;
    }
  }

  void match_roles() {
    for (const auto& [role, bone] : source_.roles) {
      pair(bone, target_.bone_in(role));
    }
  }

  /// `LeftLeg` is a shin in one skeleton and a thigh in another, and `Root` may be the hips.
  [[nodiscard]] bool are_alike(Index bone, Index other) const {
    const std::string& role = source_.role_of[bone];
    const std::string& other_role = target_.role_of[other];
    if (is_limb_role(role) && is_limb_role(other_role)) {
      return role == other_role;
    }
    if (role == "hips" && other_role.empty() && target_.bone_in(role) != no_index) {
      return false;
    }
    return target_.roles.empty() || target_.leads_to_role[other];
  }

  /// `reach` is a fraction of the target's size.
  void pair_nearest(Index bone, std::span<const Index> candidates, Index holder,
                    const glm::vec3& place, float reach) {
    std::pair nearest(reach * target_.size, no_index);
    for (const Index other : candidates) {
      const float distance = glm::distance(target_.at(other), place);
      // Of several in one place, the order in the file is all that tells them apart.
      if (!is_taken_[other] && distance < nearest.first - 1e-6F * target_.size &&
          (holder == no_index || is_below(target_.model, other, holder))) {
        nearest = {distance, other};
      }
    }
    pair(bone, nearest.second);
  }

  const Mannequin& source_;
  const Mannequin& target_;
  std::vector<std::vector<Index>> namesakes_;
  std::vector<bool> is_mesh_node_;
  std::vector<Index>& twins_;
  std::vector<bool> is_taken_;
};

void match_copies(const Mannequin& source, BoneMatch& match) {
  const std::vector<Index> originals = find_originals(source);
  std::vector<Index> leaders(originals.size(), no_index);
  for (Index bone = 0; bone < originals.size(); ++bone) {
    const Index parent = source.parent_of(bone);
    if (originals[bone] != no_index && match.twins[originals[bone]] != no_index) {
      leaders[bone] = originals[bone];
      match.twins[bone] =
          match.twins[bone] == no_index ? match.twins[leaders[bone]] : match.twins[bone];
    } else if (parent != no_index && match.twins[bone] == no_index) {
      leaders[bone] = leaders[parent];
    }
    if (leaders[bone] != no_index) {
      match.warps[bone] = match.warps[leaders[bone]];
    }
  }
}

}  // namespace

Index BoneMatch::holder_of(const Mannequin& source, Index bone) const {
  while (bone != no_index && twins[bone] == no_index) {
    bone = source.parent_of(bone);
  }
  return bone == no_index ? no_index : twins[bone];
}

std::vector<Index> match_main_bones(const Mannequin& source, const Mannequin& target) {
  std::vector<Index> twins(source.rest.size(), no_index);
  Matcher(source, target, twins).match_main_bones();
  return twins;
}

void match_the_rest(const Mannequin& source, const Mannequin& target, Purpose purpose,
                    BoneMatch& match) {
  Matcher(source, target, match.twins).match_the_rest(purpose, match);
  match_copies(source, match);
}

}  // namespace flounce::tailoring
