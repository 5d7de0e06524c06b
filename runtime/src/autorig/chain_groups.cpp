#include "autorig/chain_groups.hpp"

#include <algorithm>

#include "autorig/chains.hpp"

namespace flounce::rigging {

ChainGroups::ChainGroups(const Anatomy& anatomy, const SkinPieces& pieces)
    : anatomy_(anatomy), roots_(anatomy.bones.size(), no_index), roles_(anatomy.bones.size()) {
  find_roots();
  join_chains(pieces);
}

// The auto-rig's chains, and any others that the rig swings.
void ChainGroups::find_roots() {
  Anatomy unrigged = anatomy_;
  for (BoneFacts& bone : unrigged.bones) {
    bone.in_use = false;
  }
  for (const Chain& chain : find_chains(unrigged).chains) {
    roots_[chain.root()] = chain.root();
    roles_[chain.root()] = chain.role;
  }
  for (Index index = 0; index < roots_.size(); ++index) {
    const BoneFacts& bone = anatomy_.bones[index];
    if (bone.parent != no_index && roots_[bone.parent] != no_index) {
      roots_[index] = roots_[bone.parent];
    } else if (roots_[index] == no_index && bone.in_use &&
               (bone.role == Role::unknown || swings(bone.role))) {
      roots_[index] = index;
      roles_[index] = bone.role;
    }
  }
}

void ChainGroups::join_by_skin(const SkinPieces& pieces, DisjointSets& groups) {
  constexpr float least_free_weight = 0.25F;  // As for a cloth's `bones`.
  const RestSkin& skin = pieces.skin();
  vertex_groups_.assign(skin.vertices.size(), no_index);
  for (Index vertex = 0; vertex < skin.vertices.size(); ++vertex) {
    float free_weight = 0.0F;
    pieces.for_each_bone(vertex, [&](Index bone, float weight) {
      free_weight += roots_[bone] != no_index ? weight : 0.0F;
    });
    pieces.for_each_bone(vertex, [&, &own = vertex_groups_[vertex]](Index bone, float weight) {
      if (roots_[bone] != no_index && free_weight >= least_free_weight &&
          weight > 0.2F * free_weight) {
        own = own == no_index ? roots_[bone] : own;
        groups.join(own, roots_[bone]);
      }
    });
  }
  for (const glm::uvec3& corners : skin.triangles) {
    for (const Index corner : {corners.x, corners.y, corners.z}) {
      if (vertex_groups_[corner] != no_index) {
        groups.join(vertex_groups_[corner], at(corners));
      }
    }
  }
}

// Chains go together where their skin does. A skirt's do anyway, as do a cape's on one bone, for
// those are often panels that are not sewn to one another.
void ChainGroups::join_chains(const SkinPieces& pieces) {
  DisjointSets groups(roots_.size());
  join_by_skin(pieces, groups);
  std::map<std::pair<Role, Index>, Index> firsts;
  for (Index bone = 0; bone < roots_.size(); ++bone) {
    if (roles_[bone] == Role::skirt || roles_[bone] == Role::cape) {
      const Index holder = roles_[bone] == Role::cape ? anatomy_.bones[bone].parent : no_index;
      groups.join(bone, firsts.try_emplace({roles_[bone], holder}, bone).first->second);
    }
  }
  bone_groups_ = roots_;
  for (std::vector<Index>* list : {&bone_groups_, &vertex_groups_}) {
    for (Index& root : *list) {
      root = root == no_index ? root : groups.find(root);
    }
  }
}

Index ChainGroups::at(const glm::uvec3& corners) const {
  return std::min(
      {vertex_groups_[corners.x], vertex_groups_[corners.y], vertex_groups_[corners.z]});
}

std::vector<std::string> ChainGroups::roots_of(Index group) const {
  std::vector<std::string> names;
  for (Index bone = 0; bone < roots_.size(); ++bone) {
    if (roots_[bone] == bone && bone_groups_[bone] == group) {
      names.push_back(anatomy_.bones[bone].name);
    }
  }
  return names;
}

}  // namespace flounce::rigging
