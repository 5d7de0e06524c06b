#include "outfits/mannequin.hpp"

#include "flounce/bone_rules.hpp"
#include "model/humanoid_roles.hpp"
#include "model/rest_size.hpp"

namespace flounce::tailoring {
namespace {

std::vector<bool> find_swung(const Mannequin& figure, const Rig& rig) {
  std::vector<bool> is_swung(figure.rest.size());
  const auto mark = [&](const std::string& name) {
    // A body may bob on the head, and that is still the head.
    if (const Index bone = figure.bone_named(name);
        bone != no_index && !figure.leads_to_role[bone]) {
      is_swung[bone] = true;
    }
  };
  for (const Strand& strand : rig.strands) {
    for_each_chain_bone(strand, mark);
  }
  for (const BodyChain& chain : rig.body_chains) {
    for_each_chain_bone(chain, mark);
  }
  for (const Body& body : rig.bodies) {
    if (body.mass > 0.0F) {
      mark(body.bone);
    }
  }
  for (const Cloth& cloth : rig.cloths) {
    std::ranges::for_each(cloth.bones, mark);
  }
  for (Index bone = 0; bone < is_swung.size(); ++bone) {
    const Index parent = figure.parent_of(bone);
    is_swung[bone] = is_swung[bone] || (parent != no_index && is_swung[parent]);
  }
  return is_swung;
}

/// By its sides where it has both, whatever its format says.
bool is_turned_away(const Mannequin& figure, bool by_format) {
  for (const std::string limb : {"UpperLeg", "UpperArm"}) {
    const Index left = figure.bone_in("left" + limb);
    const Index right = figure.bone_in("right" + limb);
    if (left != no_index && right != no_index) {
      return figure.at(left).x < figure.at(right).x;
    }
  }
  return by_format;
}

}  // namespace

Mannequin::Mannequin(const Model& of, const Physique& physique, const Rig& rig)
    : model(of),
      names(of),
      rest(rest_frames(of)),
      roles(physique.roles),
      role_of(rest.size()),
      leads_to_role(rest.size()),
      size(rest_size(of)) {
  std::erase_if(roles, [&](const auto& role) { return role.second >= rest.size(); });
  Diagnostics for_compile;
  override_roles(roles, find_named_roles(rig.humanoid, names, for_compile));
  for (const auto& [role, role_bone] : roles) {
    role_of[role_bone] = role;
    for (Index bone = role_bone; bone != no_index; bone = parent_of(bone)) {
      leads_to_role[bone] = true;
    }
  }
  is_swung = find_swung(*this, rig);
  faces_backward = is_turned_away(*this, physique.faces_backward);
}

Index Mannequin::bone_named(const std::string& name) const {
  Diagnostics for_compile;
  return name.empty() ? no_index : names.find(name, "", for_compile);
}

Index Mannequin::bone_in(const std::string& role) const {
  const auto found = roles.find(role);
  return found != roles.end() ? found->second : no_index;
}

void Mannequin::rescale(float unit) {
  for (BoneFrame& frame : rest) {
    frame.position *= unit;
    frame.linear *= unit;
  }
  size *= unit;
}

std::vector<Index> find_originals(const Mannequin& figure) {
  std::vector<Index> originals(figure.rest.size(), no_index);
  const BoneRules* rules = figure.model.bone_rules.get();
  for (const BoneRule& rule :
       rules != nullptr ? rules->before_physics : std::span<const BoneRule>()) {
    const auto* copy = std::get_if<Inheritance>(&rule);
    if (copy == nullptr || copy->rotation_share != 1.0F || figure.is_swung[copy->bone] ||
        glm::distance(figure.at(copy->bone), figure.at(copy->source)) > 1e-3F * figure.size) {
      continue;
    }
    // Either set may be the one that was given the roles.
    const bool has_role = !figure.role_of[copy->bone].empty();
    originals[has_role ? copy->source : copy->bone] = has_role ? copy->bone : copy->source;
  }
  return originals;
}

}  // namespace flounce::tailoring
