#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "flounce/outfit.hpp"
#include "model/skeleton.hpp"

namespace flounce::tailoring {

/// A model at rest, with what is known of its body. The model must outlive it.
struct Mannequin {
  Mannequin(const Model& of, const Physique& physique, const Rig& rig);

  const Model& model;
  BoneNames names;
  std::vector<BoneFrame> rest;
  std::map<std::string, Index> roles;
  std::vector<std::string> role_of;  ///< Empty for a bone with none.
  std::vector<bool> leads_to_role;   ///< It has a role, or is above one that has.
  std::vector<bool> is_swung;        ///< The rig moves it, or a bone above it.
  bool faces_backward = false;
  float size = 0.0F;  ///< Its longest side; m.

  [[nodiscard]] Skeleton skeleton() const { return {model, names, rest}; }
  [[nodiscard]] const glm::vec3& at(Index bone) const { return rest[bone].position; }
  [[nodiscard]] Index parent_of(Index bone) const { return model.bones[bone].parent; }
  /// These give no_index where there is none.
  [[nodiscard]] Index bone_named(const std::string& name) const;
  [[nodiscard]] Index bone_in(const std::string& role) const;

  /// Takes it to have been in other units all along.
  void rescale(float unit);
};

[[nodiscard]] inline bool is_limb_role(const std::string& role) {
  return role.starts_with("left") || role.starts_with("right");
}

/// For each bone, another in the same place whose whole turn it takes, or no_index. MMD skins a leg
/// to such a second set of bones.
[[nodiscard]] std::vector<Index> find_originals(const Mannequin& figure);

/// Calls `visit` with each name of a bone in a strand or a body chain.
template <typename Chains, typename Visit>
void for_each_chain_bone(Chains& part, const Visit& visit) {
  for (auto& root : part.roots) {
    visit(root);
  }
  for (auto& chain : part.chains) {
    for (auto& bone : chain) {
      visit(bone);
    }
  }
}

/// Whether a list of names holds one.
[[nodiscard]] inline bool lists(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

/// Adds a name to a list that lacks it.
inline void include(std::vector<std::string>& names, const std::string& name) {
  if (!lists(names, name)) {
    names.push_back(name);
  }
}

/// Calls `visit` with each strand, tissue and cloth: the parts that have `colliders`.
template <typename Visit>
void for_each_soft_part(Rig& rig, const Visit& visit) {
  std::ranges::for_each(rig.strands, visit);
  std::ranges::for_each(rig.tissues, visit);
  std::ranges::for_each(rig.cloths, visit);
}

/// Calls `visit` with each body, and with each body chain's template.
template <typename AnyRig, typename Visit>
void for_each_body(AnyRig& rig, const Visit& visit) {
  std::ranges::for_each(rig.bodies, visit);
  std::ranges::for_each(rig.body_chains, visit, &BodyChain::body);
}

}  // namespace flounce::tailoring
